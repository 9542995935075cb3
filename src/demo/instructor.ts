import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Course, Sandbox, Tool, User } from "../../lti/sandbox/index.js";
import { packagePath } from "../../models/package-root.js";
import type { DemoAssignment } from "./assignments.js";

const POLL_INTERVAL_MS = 200;
const EXAMPLE_COLUMNS = { text: 1, score: 2 };

interface TrainingRun {
  id: string;
  status: "QUEUED" | "RUNNING" | "SUCCEEDED" | "FAILED";
  errorMessage: string | null;
}
const RUN_FIELDS = "id status errorMessage";

/** Sets assignments up as a person would: from a deep-linking launch, through the public API. */
export class DemoInstructor {
  private constructor(
    private readonly lms: Sandbox,
    private readonly endpoint: URL,
    private readonly session: string,
  ) {}

  static async launch(lms: Sandbox, target: { user: User; course: Course; tool: Tool }) {
    const page = await lms.launch(target);
    const url = new URL(page.url);
    const session = new URLSearchParams(url.hash.slice(1)).get("session");
    if (!session) throw new Error(`The demo's launch was refused: ${page.body}`);
    return new DemoInstructor(lms, new URL("/graphql", url), session);
  }

  /** Adds the assignment to the course, and returns its id. */
  async add({ title, question, examplesFile }: DemoAssignment): Promise<string> {
    // A few dozen marks leave most predictions unsure, and the demo has nobody to review them.
    const input = { title, questions: [question], releasePolicy: "ALWAYS" };
    const { id, questions } = await this.send<{ id: string; questions: [{ id: string }] }>(
      `mutation ($input: CreateAssignmentInput!) {
        result: createAssignment(input: $input) { id questions { id } }
      }`,
      { input },
    );
    const base64 = await readFile(packagePath("examples", examplesFile), "base64");
    await this.send(
      `mutation ($id: ID!, $file: FileInput!, $columns: ColumnsInput!) {
        result: importExamples(questionId: $id, file: $file, columns: $columns) { added }
      }`,
      { id: questions[0].id, file: { base64 }, columns: EXAMPLE_COLUMNS },
    );
    const { returnUrl, jwt } = await this.send<{ returnUrl: string; jwt: string }>(
      "mutation ($id: ID!) { result: linkAssignment(assignmentId: $id) { returnUrl jwt } }",
      { id },
    );
    await this.lms.returnDeepLink(returnUrl, jwt);
    return id;
  }

  async train(assignmentId: string): Promise<void> {
    let run = await this.send<TrainingRun>(
      `mutation ($id: ID!) { result: trainModel(assignmentId: $id) { ${RUN_FIELDS} } }`,
      { id: assignmentId },
    );
    while (run.status === "QUEUED" || run.status === "RUNNING") {
      await sleep(POLL_INTERVAL_MS);
      run = await this.send(`query ($id: ID!) { result: trainingRun(id: $id) { ${RUN_FIELDS} } }`, {
        id: run.id,
      });
    }
    if (run.status === "FAILED") throw new Error(`Training failed: ${run.errorMessage ?? ""}`);
  }

  /** Returns the operation's one field, which it must alias as `result`. */
  private async send<Result>(query: string, variables: object): Promise<Result> {
    const response = await fetch(this.endpoint, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${this.session}` },
      body: JSON.stringify({ query, variables }),
    });
    const reply = (await response.json()) as {
      data: { result: Result };
      errors?: [{ message: string }];
    };
    if (reply.errors) throw new Error(`The demo could not be set up: ${reply.errors[0].message}`);
    return reply.data.result;
  }
}
