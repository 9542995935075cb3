import type { Description } from "../../lti/coursework/coursework.js";
import { audit } from "../access/audit.js";
import { isSameMinute } from "../questions/due-date.js";
import { IN_ORDER, type Question } from "../questions/lookup.js";
import { questionFields } from "../questions/question-input.js";
import { createQuestion } from "../questions/versions.js";
import { LIMITS } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { editFrom, fingerprintOf, pair, pairingOf } from "./questions.js";

/**
 * Takes from the LMS what changes no grade: the due date, anonymity, and questions that a quiz has
 * gained or drawn at random. Any other change waits for an instructor.
 */
export function followDescription(
  app: Needs<"db" | "jobs">,
  assignmentId: string,
  { title, dueAt, isAnonymous, notes, questions, obstacle }: Description,
) {
  return app.db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Assignment" WHERE id = ${assignmentId} FOR NO KEY UPDATE`;
    const where = { assignmentId };
    const { assignment, ...activity } = await tx.activity.findUniqueOrThrow({
      where,
      include: { assignment: { include: { questions: IN_ORDER } } },
    });
    const pairing = pairingOf(activity);
    const ours: Question[] = [...assignment.questions];
    const who = { tenantId: assignment.tenantId, assignmentId, actor: null };
    for (const theirs of questions) {
      const isPaired = ours.some(({ id }) => id === pairing[theirs.key]?.questionId);
      if (isPaired || obstacle || ours.length >= LIMITS.questions) continue;
      const language = ours[0]?.current.language;
      const edit = { ...editFrom({ title, kind: activity.kind }, theirs), language };
      const placed = { assignmentId, position: ours.length };
      const added = await createQuestion(tx, placed, questionFields(edit).version);
      pairing[theirs.key] = pair(theirs, added);
      ours.push(added);
      await audit(tx, { ...who, action: "QUESTION_ADDED", subjectId: added.id });
    }

    const changes = {
      ...(!isSameMinute(dueAt, assignment.dueAt) && { dueAt }),
      ...(isAnonymous !== activity.isAnonymous && { anonymousMarking: isAnonymous }),
    };
    if (Object.keys(changes).length > 0) {
      await audit(tx, { ...who, action: "SETTINGS_CHANGED", detail: changes });
      await app.jobs.enqueue(tx, "settle", where);
    }
    if (Object.keys(changes).length > 0 || ours.length > assignment.questions.length) {
      const data = { ...changes, revision: { increment: 1 } };
      await tx.assignment.update({ where: { id: assignmentId }, data });
    }
    const isOutdated = questions.some((theirs) => {
      const taken = pairing[theirs.key];
      return taken !== undefined && taken.fingerprint !== fingerprintOf(theirs);
    });
    const data = { pairing, isAnonymous, isOutdated, notes: obstacle ? [obstacle] : notes };
    await tx.activity.update({ where, data });
    return { ...assignment, ...changes, questions: ours, pairing };
  });
}
