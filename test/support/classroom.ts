import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import type { Activity, LaunchTarget, Sandbox, User } from "../../lti/sandbox/index.js";
import { packagePath } from "../../models/package-root.js";

export interface MarkedAnswer {
  text: string;
  score: number;
}

export interface Quiz {
  question: string;
  maxScore: number;
  examples: MarkedAnswer[];
  references?: string[];
  keyPoints?: { text: string }[];
}

export const SEASONS: Quiz = {
  question: "Why is it colder in winter than in summer?",
  maxScore: 3,
  examples: parse<{ text: string; score: string }>(
    readFileSync(packagePath("examples/seasons.csv")),
    {
      columns: true,
    },
  ).map(({ text, score }): MarkedAnswer => ({ text, score: Number(score) })),
};

/** An error that the API answered with, as against one that kept it from answering. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(`${code}: ${message}`);
  }
}

/** One person's, or one key's, view of the API. */
export class Caller {
  constructor(
    private readonly url: string,
    readonly token: string,
  ) {}

  static async launch(lms: Sandbox, target: LaunchTarget): Promise<Caller> {
    const page = await lms.launch(target);
    const [url, token] = page.url.split("/app/#session=");
    if (!url || !token) throw new Error(`The launch ended with ${page.status}: ${page.body}`);
    return new Caller(url, token);
  }

  /** The value of the operation's one field. */
  async ask<Result>(query: string, variables: object = {}): Promise<Result> {
    const response = await fetch(`${this.url}/graphql`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Authorization: `Bearer ${this.token}` },
      body: JSON.stringify({ query, variables }),
    });
    const { data, errors } = (await response.json()) as {
      data: Record<string, Result>;
      errors?: [{ message: string; extensions: { code: string } }];
    };
    if (errors) throw new ApiError(errors[0].extensions.code, errors[0].message);
    return Object.values(data)[0]!;
  }

  async submit(assignmentId: string, text: string, idempotencyKey?: string): Promise<string> {
    const { id } = await this.ask<{ id: string }>(
      "mutation ($input: SubmitInput!) { submit(input: $input) { id } }",
      { input: { assignmentId, text, idempotencyKey } },
    );
    return id;
  }

  submission(id: string) {
    return this.ask<{
      state: string;
      answers: [{ id: string; revision: number; mark: { comment: string | null } | null }];
    }>(
      "query ($id: ID!) { submission(id: $id) { state answers { id revision mark { comment } } } }",
      { id },
    );
  }

  /** Does nothing if the answer already has this comment, so it is safe to repeat. */
  async mark(submissionId: string, score: number, comment: string): Promise<void> {
    const [{ id, revision, mark }] = (await this.submission(submissionId)).answers;
    if (mark?.comment === comment) return;
    await this.ask("mutation ($input: MarkInput!) { markAnswers(input: $input) { id } }", {
      input: { answers: [{ id, revision }], score, comment },
    });
  }

  async train(assignmentId: string, options: { scorer?: string; epochs?: number } = {}) {
    const { id } = await this.ask<{ id: string }>(
      `mutation ($assignmentId: ID!, $scorer: Scorer, $epochs: Int) {
        trainModel(assignmentId: $assignmentId, scorer: $scorer, epochs: $epochs) { id }
      }`,
      { assignmentId, ...options },
    );
    return () =>
      this.ask<{ status: string; progress: number }>(
        "query ($id: ID!) { trainingRun(id: $id) { status progress } }",
        { id },
      );
  }

  scoreText(assignmentId: string, text: string) {
    return this.ask<{ rawScore: number }>(
      `query ($assignmentId: ID!, $text: String!) {
        scoreText(assignmentId: $assignmentId, text: $text) { rawScore }
      }`,
      { assignmentId, text },
    );
  }

  /** An assignment of one short answer, with its examples, that releases every unflagged score. */
  async createAssignment({ question, maxScore, examples, ...key } = SEASONS): Promise<string> {
    const scale = { min: 0, max: maxScore, step: 1 };
    const questions = [{ kind: "SHORT_ANSWER", text: question, scale, ...key }];
    const { id } = await this.ask<{ id: string }>(
      "mutation ($input: CreateAssignmentInput!) { createAssignment(input: $input) { id } }",
      { input: { title: "Quiz", questions, releasePolicy: "ALWAYS", maxAttempts: 2 } },
    );
    await this.ask(
      "mutation ($id: ID!, $examples: [ExampleInput!]!) { addExamples(assignmentId: $id, examples: $examples) { id } }",
      { id, examples },
    );
    return id;
  }
}

export interface Classroom {
  lms: Sandbox;
  activity: Activity;
  assignmentId: string;
  teacher: Caller;
  enrol(name: string): User;
  launch(user: User): Promise<Caller>;
}

/** Registers the LMS and adds an activity to a course, as its administrator and a teacher would. */
export async function openClassroom(
  lms: Sandbox,
  invitation: string,
  quiz = SEASONS,
): Promise<Classroom> {
  const tool = await lms.register(invitation);
  const course = lms.addCourse();
  const user = lms.addUser({ course, role: "instructor" });
  const author = await Caller.launch(lms, { user, course, tool });
  const assignmentId = await author.createAssignment(quiz);
  const { returnUrl, jwt } = await author.ask<{ returnUrl: string; jwt: string }>(
    "mutation ($assignmentId: ID!) { linkAssignment(assignmentId: $assignmentId) { returnUrl jwt } }",
    { assignmentId },
  );
  const activity = (await lms.returnDeepLink(returnUrl, jwt))[0]!;
  const launch = (person: User) => Caller.launch(lms, { user: person, activity });
  return {
    lms,
    activity,
    assignmentId,
    teacher: await launch(user),
    enrol: (name) => lms.addUser({ course, name }),
    launch,
  };
}
