import { expect } from "vitest";
import { eventually, type Session } from "./session.js";

const WORK = `id state replaced late student { name } grade { points }
  answers { id revision text mark { score comment } upload { unread } }
  deliveries { state cause lmsPoints }`;
const ACTIVITY = "isChecking isOutdated found remaining notes problem { message remedy }";

const asFile = (bytes?: Uint8Array | string) =>
  bytes === undefined ? undefined : { base64: Buffer.from(bytes).toString("base64") };

/** "Work in this course", as one launch has it. Students are known by name. */
export class Desk {
  assignmentId = "";

  constructor(readonly session: Session) {}

  async list() {
    const fields = `activities { kind id title obstacle assignmentId }
      note problem { message remedy } consentUrl hasConsent`;
    return (await this.session.run(`{ coursework { ${fields} } }`)).coursework;
  }

  private async listed(title: string) {
    const { activities, problem } = await this.list();
    const activity = activities.find((each) => each.title === title);
    if (!activity) throw new Error(`"${title}" is not listed. ${problem?.message}`);
    return activity;
  }

  /** Picks an activity, without waiting for its work. */
  async pick(title: string, choices = {}): Promise<void> {
    const { kind, id } = await this.listed(title);
    const { takeActivity } = await this.session.run(
      `mutation ($kind: ActivityKind!, $id: ID!, $takesMarks: Boolean, $releasePolicy: ReleasePolicy) {
        takeActivity(kind: $kind, id: $id, takesMarks: $takesMarks, releasePolicy: $releasePolicy) { id }
      }`,
      { kind, id, ...choices },
    );
    this.assignmentId = takeActivity.id;
  }

  async take(title: string, choices = {}) {
    await this.pick(title, choices);
    return this.reading();
  }

  async open(title: string): Promise<void> {
    this.assignmentId = (await this.listed(title)).assignmentId;
    await this.change("openCoursework");
  }

  change(mutation: string, fields = "") {
    const query = `mutation ($id: ID!) { ${mutation}(assignmentId: $id) ${fields} }`;
    return this.session.run(query, { id: this.assignmentId });
  }

  async assignment(fields: string) {
    const query = `query ($id: ID!) { assignment(id: $id) { ${fields} } }`;
    return (await this.session.run(query, { id: this.assignmentId })).assignment;
  }

  /** How the reading that was asked for has ended. */
  reading() {
    return eventually(async () => {
      const { activity } = await this.assignment(`activity { ${ACTIVITY} }`);
      expect(activity.isChecking).toBe(false);
      return activity;
    });
  }

  async check() {
    await this.change("checkActivity", "{ found }");
    return this.reading();
  }

  /** Every submission, oldest first, once none is being scored or sent. */
  work() {
    return eventually(async () => {
      const { nodes } = (await this.assignment(`submissions(first: 100) { nodes { ${WORK} } }`))
        .submissions;
      const states = nodes.flatMap((one) => [one, ...one.deliveries]).map(({ state }) => state);
      expect(states.filter((state) => /RECEIVED|PENDING|RETRYING/.test(state))).toEqual([]);
      return nodes;
    });
  }

  async workOf({ name }: { name: string }) {
    return (await this.work()).findLast(({ student }) => student.name === name);
  }

  /** One mark for each answer. A number is a score, and a criterion may have a comment. */
  async mark({ id }: { id: string }, ...marks: (number | object)[]): Promise<void> {
    const { answers } = await this.session.submission(
      id,
      "answers { id revision question { criteria { id name } } }",
    );
    for (const [place, mark] of marks.entries()) {
      const { criteria, ...given } = typeof mark === "number" ? { score: mark } : mark;
      const { question, ...seen } = answers[place];
      const annotations = criteria?.flatMap(({ comment: text }, at) =>
        text ? { kind: "COMMENT", itemId: question.criteria[at].id, text } : [],
      );
      const scores = criteria?.map(({ name, score }) => ({ name, score }));
      await this.session.run(
        "mutation ($input: MarkInput!) { markAnswers(input: $input) { id } }",
        {
          input: { answers: [seen], criteria: scores, annotations, ...given },
        },
      );
    }
  }

  /** Marks a student's latest work, and waits for what becomes of its grade. */
  async grade(student: { name: string }, ...marks: (number | object)[]) {
    const work = await this.workOf(student);
    await this.mark(work, ...marks);
    return this.session.outcome(work.id);
  }

  async upload({ sheet, archive, ...rest }: { sheet?; archive?; columns?: number[] }) {
    const input = {
      assignmentId: this.assignmentId,
      sheet: asFile(sheet),
      archive: asFile(archive),
    };
    const { uploadWork } = await this.session.run(
      `mutation ($input: UploadWorkInput!) {
        uploadWork(input: $input) { added replaced unchanged skipped { name reason } }
      }`,
      { input: { ...input, ...rest } },
    );
    return uploadWork;
  }

  async returnFile(): Promise<string> {
    const { returnFile } = await this.session.run(
      "query ($id: ID!) { returnFile(assignmentId: $id) { file { base64 } } }",
      { id: this.assignmentId },
    );
    return Buffer.from(returnFile.file.base64, "base64").toString();
  }
}
