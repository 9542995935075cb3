import type { LaunchTarget, Sandbox } from "../../lti/sandbox/index.js";

/** A person of the demo's course. They act as anyone would: from a launch, through the public API. */
export class Visitor {
  private constructor(
    /** The page that their launch ended on. */
    readonly page: URL,
    private readonly session: string,
  ) {}

  static async launch(lms: Sandbox, target: LaunchTarget): Promise<Visitor> {
    const { url, body } = await lms.launch(target);
    const page = new URL(url);
    const session = new URLSearchParams(page.hash.slice(1)).get("session");
    if (!session) throw new Error(`The demo's launch was refused: ${body}`);
    return new Visitor(page, session);
  }

  /** Returns the operation's one field, which it must alias as `result`. */
  async send<Result>(query: string, variables: object): Promise<Result> {
    const response = await fetch(new URL("/graphql", this.page), {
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
