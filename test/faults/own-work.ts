import pLimit from "p-limit";
import { expect } from "vitest";
import type { Sandbox } from "../../lti/sandbox/index.js";
import { credentialsIn, openNativeClass } from "../lms/native-class.js";
import { runCommand } from "../support/processes.js";
import { persist } from "./class.js";

const KINDS = [
  { rubric: [{ name: "Cause", scores: [0, 2, 4, 6, 8, 10] }] },
  { essays: ["Why?", "When?"].map((text) => ({ text, points: 10 })) },
];

const WORK = "id answers { id revision text mark { comment } } deliveries { state cause }";

/** Students who hand in to the LMSs' own assignments and quizzes, and teachers who mark them. */
export class OwnWork {
  readonly secrets: string[] = [];
  private readonly rooms = [];
  private readonly students = [];
  private readonly marking = pLimit(3);

  async connect(lms: Sandbox, toolUrl: string, variables): Promise<void> {
    const [tool] = lms.tools;
    const { secret, url, clientId } = credentialsIn(lms, toolUrl);
    const flags = url ? ["--url", url, "--client-id", clientId] : [];
    await runCommand(["platform", "connect", tool.clientId, ...flags], variables, secret);
    const { add, deskOf, join, teacher } = await openNativeClass({ lms, tool });
    this.secrets.push(
      secret,
      ...lms.own.grants.flatMap(({ access, refresh }) => [access, refresh]),
    );
    for (const settings of KINDS) {
      const room = { ...add(settings), lms, join, desk: await deskOf(teacher) };
      await room.desk.take(room.title);
      this.rooms.push(room);
    }
  }

  /** Every third student is marked twice, and every fifth then hands in again. */
  async admit(): Promise<void> {
    const number = this.students.length;
    const room = this.rooms[number % this.rooms.length];
    const student = { room, number, user: room.join(), ids: [] };
    this.students.push(student);
    for (let attempt = 1; attempt <= (number % 5 === 0 ? 2 : 1); attempt++) {
      const text = `Attempt ${attempt} of number ${number}.`;
      const isQuiz = room.activity.essays.length > 0;
      const files = isQuiz ? [] : [{ name: "essay.txt", bytes: Buffer.from(text) }];
      room.lms.own.handIn(room.activity, student.user, isQuiz ? [text, text] : [""], files);
      await this.marking(async () => {
        const id = await persist(() => this.find(student, text));
        student.ids.push(id);
        for (let round = 1; round <= (number % 3 === 0 ? 2 : 1); round++) {
          student.mark = {
            score: 2 * ((number + attempt + round) % 6),
            comment: `${text} ${round}`,
          };
          await persist(() => this.mark(student, id));
        }
      });
    }
  }

  private async stored({ room, number }) {
    const filter = `{ search: "of number ${number}." }`;
    const fields = `submissions(filter: ${filter}) { nodes { ${WORK} } }`;
    return (await room.desk.assignment(fields)).submissions.nodes;
  }

  private async find(student, text: string): Promise<string> {
    const work = (await this.stored(student)).find(({ answers }) => answers[0].text === text);
    if (work) return work.id;
    await student.room.desk.change("checkActivity", "{ found }");
    throw new Error(`Not brought in yet: ${text}`);
  }

  private async mark({ room: { desk }, mark: { score, comment } }, id: string): Promise<void> {
    const { answers } = await desk.session.submission(id, WORK);
    if (answers.every(({ mark }) => mark?.comment === comment)) return;
    const given = answers.length > 1 ? { score } : { criteria: [{ name: "Cause", score }] };
    await desk.mark({ id }, ...answers.map(() => ({ ...given, comment })));
  }

  async expectNothingLost(): Promise<void> {
    for (const student of this.students) {
      const { room, user, ids, mark } = student;
      const who = `${user.name} in ${room.lms.dialect.name}'s ${room.title}`;
      await expect
        .poll(async () => (await this.stored(student)).at(-1).deliveries.at(-1), {
          ...{ timeout: 400_000, interval: 1000, message: who },
        })
        .toEqual({ state: "DELIVERED", cause: null });
      expect(
        (await this.stored(student)).map(({ id }) => id),
        who,
      ).toEqual(ids);
      for (const { score, comments, writes } of room.marks(user)) {
        expect([score, comments.at(-1).text], who).toEqual([
          mark.score,
          expect.stringContaining(mark.comment),
        ]);
        const sent = writes.map((write) => JSON.stringify(write));
        expect(sent, `writes that went twice, for ${who}`).toEqual([...new Set(sent)]);
      }
    }
  }
}
