import { expect, vi } from "vitest";
import { graphqlClient } from "../support/graphql.js";

export const QUESTION = "Why does Earth have seasons?";
export const ANSWER =
  "The axis is tilted, so each hemisphere gets more direct sunlight for part of the orbit.";

const DELIVERY = "id kind state cause attempts lmsPoints problem { message remedy }";
const UNDER_WAY = ["PENDING", "RETRYING"];

/** Retries `check` until it stops throwing. Workers and back-off make the time unknowable. */
export function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 120_000, interval: 400 });
}

/** What one launch lets a person do, through the same API as the pages. */
export class Session {
  readonly run;

  /** `url` is where a launch ended. */
  constructor(url: string) {
    const { origin, hash } = new URL(url);
    const token = new URLSearchParams(hash.slice(1)).get("session");
    if (!token) throw new Error(`The launch gave no session. It ended at ${url}`);
    this.run = graphqlClient(origin, token).run;
  }

  async viewer() {
    const fields =
      "role permissions submissionId person { name } course { title } assignment { id title }";
    return (await this.run(`{ viewer { ${fields} } }`)).viewer;
  }

  /** Fields of the launched assignment. */
  async assignment(fields: string) {
    return (await this.run(`{ viewer { assignment { ${fields} } } }`)).viewer.assignment;
  }

  /** Out of 10 and with no reference answer, so that every grade is one that a test gives. */
  async createAssignment(settings = {}): Promise<string> {
    const question = { kind: "SHORT_ANSWER", question: QUESTION, maxScore: 10 };
    const input = {
      title: "Seasons",
      releasePolicy: "AFTER_REVIEW",
      maxAttempts: null,
      ...("questions" in settings ? {} : question),
      ...settings,
    };
    const query =
      "mutation ($input: CreateAssignmentInput!) { createAssignment(input: $input) { id } }";
    return (await this.run(query, { input })).createAssignment.id;
  }

  async link(id: string): Promise<{ returnUrl: string; jwt: string }> {
    const query = "mutation ($id: ID!) { linkAssignment(assignmentId: $id) { returnUrl jwt } }";
    return (await this.run(query, { id })).linkAssignment;
  }

  /** Returns the submission's id. */
  async submit(text = ANSWER): Promise<string> {
    const input = { assignmentId: (await this.assignment("id")).id, text };
    return (
      await this.run("mutation ($input: SubmitInput!) { submit(input: $input) { id } }", { input })
    ).submit.id;
  }

  async submission(id: string, fields: string) {
    return (await this.run(`query ($id: ID!) { submission(id: $id) { ${fields} } }`, { id }))
      .submission;
  }

  async mark(id: string, score: number, comment?: string): Promise<void> {
    const { answers } = await this.submission(id, "answers { id revision }");
    await this.run("mutation ($input: MarkInput!) { markAnswers(input: $input) { id } }", {
      input: { answers, score, comment },
    });
  }

  async withdraw(id: string): Promise<void> {
    await this.run("mutation ($id: ID!) { withdrawGrade(submissionId: $id) { id } }", { id });
  }

  async restore(id: string): Promise<void> {
    await this.run("mutation ($id: ID!) { restoreGrade(submissionId: $id) { id } }", { id });
  }

  async latestDelivery(id: string) {
    return (await this.submission(id, `deliveries { ${DELIVERY} }`)).deliveries.at(-1);
  }

  /** The submission's latest delivery, once the tool has stopped working on it. */
  outcome(id: string) {
    return eventually(async () => {
      const delivery = await this.latestDelivery(id);
      expect(UNDER_WAY, JSON.stringify(delivery)).not.toContain(delivery?.state ?? "PENDING");
      return delivery;
    });
  }

  /** Marks a submission, and waits for what becomes of its grade. */
  async grade(id: string, score: number, comment?: string) {
    await this.mark(id, score, comment);
    return this.outcome(id);
  }

  async retry(id: string) {
    const delivery = await this.latestDelivery(id);
    await this.run("mutation ($id: ID!) { retryDelivery(id: $id) { id } }", { id: delivery.id });
    return this.outcome(id);
  }

  async resolveConflict(id: string, keep: "LMS" | "COMARKER") {
    const query =
      "mutation ($id: ID!, $keep: GradeSide!) { resolveDeliveryConflict(id: $id, keep: $keep) { id } }";
    await this.run(query, { id: (await this.latestDelivery(id)).id, keep });
    return this.outcome(id);
  }

  /** Reads the roster afresh, and lists the students who have handed nothing in. */
  async notSubmitted(): Promise<{ externalId: string; name: string | null }[]> {
    const { id } = await this.assignment("id");
    await this.run("mutation ($id: ID!) { refreshRoster(assignmentId: $id) { id } }", { id });
    const { students } = await this.assignment(
      "students(submitted: false, first: 100) { nodes { student { externalId name } } }",
    );
    return students.nodes.map(({ student }: { student: object }) => student);
  }
}
