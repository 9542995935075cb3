// The `screen` queue. A writer at risk must be found even if no model ever scores their answer.
import type { Screened } from "../../models/guards/screen.js";
import type { WithEngine } from "../engine/engine.js";
import { CRASHED, modelFailure } from "../engine/failures.js";
import { raiseConcerns } from "../grading/concerns.js";
import { settleSubmissions } from "../grading/settle.js";
import { type Question, questionOfJob } from "../questions/lookup.js";
import { contentOf } from "../questions/versions.js";
import { isOutage } from "../runtime/outages.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";

/** Students wait on the same lane, and get their turn between batches. */
const BATCH = { SHORT_ANSWER: 24, ESSAY: 3 };

interface Finding {
  answerId: string;
  flagged: Screened[];
  /** False while a network is awaited. `recoverFromOutages` has such an answer screened again. */
  isFinal: boolean;
}

export async function screenAnswers(
  app: Needs<"db" | "jobs" | "log" | "now"> & WithEngine,
  { questionId }: { questionId: string },
): Promise<void> {
  const question = await questionOfJob(app, questionId);
  if (!question) return;
  for (let after = ""; ;) {
    const answers = await app.db.answer.findMany({
      where: { questionId, screened: false, id: { gt: after } },
      orderBy: { id: "asc" },
      take: BATCH[question.current.kind],
      select: { id: true, text: true, submission: { select: { studentId: true } } },
    });
    const last = answers.at(-1);
    if (!last) return;
    after = last.id;
    const findings = await screenEach(app, question, answers);
    await app.db.$transaction(async (tx) => {
      await lockStudents(
        tx,
        answers.map(({ submission }) => submission.studentId),
      );
      const kept = await tx.answer.findMany({
        where: { id: { in: answers.map(({ id }) => id) } },
        select: { id: true, submissionId: true },
      });
      const found = findings.filter(({ answerId }) => kept.some(({ id }) => id === answerId));
      const done = found.filter(({ isFinal }) => isFinal).map(({ answerId }) => answerId);
      await tx.answer.updateMany({ where: { id: { in: done } }, data: { screened: true } });
      const raised = await raiseConcerns(app, tx, found);
      const held = kept.filter(({ id }) => raised.includes(id));
      if (held.length > 0)
        await settleSubmissions(
          app,
          tx,
          held.map(({ submissionId }) => submissionId),
        );
    });
  }
}

/** What the networks cannot read is still searched for the plainest signs. One bad text fails only itself. */
async function screenEach(
  app: Needs<"log"> & WithEngine,
  question: Question,
  answers: { id: string; text: string }[],
): Promise<Finding[]> {
  const { id: questionId, current } = question;
  const asked = { question: contentOf(current), language: current.language };
  const texts = { questionId, texts: answers.map(({ id, text }) => ({ text, answerId: id })) };
  const whole = await app.engine.screen(asked, texts).catch(modelFailure);
  if (typeof whole === "string") app.log.warn({ code: whole, questionId }, "screening failed");
  if (whole === CRASHED && answers.length > 1) {
    const findings: Finding[] = [];
    for (const answer of answers) findings.push(...(await screenEach(app, question, [answer])));
    return findings;
  }
  const flagged =
    typeof whole === "string"
      ? await app.engine.screen(asked, texts, { bySigns: true }).catch(modelFailure)
      : whole;
  return answers.map(({ id: answerId }, index) => ({
    answerId,
    flagged: typeof flagged === "string" ? [] : (flagged[index] ?? []),
    isFinal: !isOutage(whole),
  }));
}
