import { setTimeout as delay } from "node:timers/promises";
import pLimit from "p-limit";
import { expect } from "vitest";
import { ApiError, type Classroom, SEASONS } from "../support/classroom.js";

export const CRASHING_TEXT = "This answer makes the scorer run out of memory.";
const PATIENCE_MS = 240_000;
const WORDY_ANSWERS = SEASONS.examples.filter(({ text }) => text.length > 60);

/** Tries again through an outage, as a person would. A refusal is never a part of one. */
export async function persist(attempt) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await delay(500)) {
    try {
      return await attempt();
    } catch (error) {
      const isRefusal = error instanceof ApiError && error.code !== "INTERNAL_SERVER_ERROR";
      if (isRefusal || Date.now() > deadline) throw error;
    }
  }
}

/** Students who submit, and teachers who regrade, with a record of all that was acknowledged. */
export class Class {
  readonly students = [];
  private readonly atTheirDesks = pLimit(12);
  private readonly regrading = pLimit(3);

  constructor(private readonly rooms: Classroom[]) {}

  /** Every seventh student tries twice, every fifth is regraded, and the fourth crashes the scorer. */
  async admit(): Promise<void> {
    const number = this.students.length;
    const room = this.rooms[number % this.rooms.length];
    const student = { room, user: room.enrol(`Student ${number}`), attempts: [] };
    this.students.push(student);

    await this.atTheirDesks(async () => {
      student.caller = await persist(() => room.launch(student.user));
      for (let attempt = 1; attempt <= (number % 7 === 0 ? 2 : 1); attempt++) {
        const example = WORDY_ANSWERS[(number + attempt) % WORDY_ANSWERS.length];
        const text = number === 3 ? CRASHING_TEXT : `${example.text} (${number})`;
        const submit = () => student.caller.submit(room.assignmentId, text, `attempt-${attempt}`);
        student.attempts.push({ id: await persist(submit), text });
      }
    });
    if (number % 5 === 0) await this.regrading(() => this.regrade(student, number));
  }

  private async regrade(student, number: number): Promise<void> {
    const { id } = student.attempts.at(-1);
    const mark = { score: (number % 6) / 2, comment: `Regraded as number ${number}.` };
    await persist(async () => {
      expect((await student.room.teacher.submission(id)).state).not.toBe("RECEIVED");
      await student.room.teacher.mark(id, mark.score, mark.comment);
    });
    student.mark = mark;
  }

  /** Every stored submission, as the API gives it to the teachers. */
  async stored() {
    const submissions = [];
    for (const { teacher, assignmentId } of this.rooms) {
      for (let page = { pageInfo: { hasNextPage: true } }; page.pageInfo.hasNextPage;) {
        const assignment = await persist(() =>
          teacher.ask(
            `query ($assignmentId: ID!, $after: String) {
              assignment(id: $assignmentId) {
                submissions(first: 200, after: $after) {
                  pageInfo { hasNextPage endCursor }
                  nodes { id state submittedAt grade { points } answers { text scoringError } deliveries { state } }
                }
              }
            }`,
            { assignmentId, after: page.pageInfo.endCursor },
          ),
        );
        page = assignment.submissions;
        submissions.push(...page.nodes);
      }
    }
    return submissions;
  }
}
