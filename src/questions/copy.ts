import { audit } from "../access/audit.js";
import { publish } from "../events/publish.js";
import { sharePictures } from "../pictures/courses.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Assignment } from "../runtime/db/generated/client.js";
import { asJson } from "../runtime/db/json.js";
import type { Needs } from "../runtime/runtime.js";
import { convert } from "./conversion.js";
import { IN_ORDER, type Question, type QuestionInAssignment, WITH_VERSION } from "./lookup.js";
import { settingsColumns } from "./settings-input.js";
import { createQuestion, examplesOf, servingOn } from "./versions.js";

/**
 * Gives another link its own assignment, with the same questions, settings and models but no
 * students' work. Editing the copy cannot change what an earlier class was asked.
 */
export async function copyAssignment(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  assignmentId: string,
  { courseId }: { courseId: string },
): Promise<Assignment> {
  const { questions, ...original } = await tx.assignment.findUniqueOrThrow({
    where: { id: assignmentId },
    include: { questions: IN_ORDER },
  });
  // Last term's due date would make all of this term's work late, or lock it out.
  const expired = original.dueAt !== null && original.dueAt < app.now();
  const settings = settingsColumns({}, expired ? { ...original, dueAt: null } : original);
  const copy = await tx.assignment.create({
    data: { ...settings, courseId, tenantId: original.tenantId, createdBy: original.createdBy },
  });
  await audit(tx, {
    ...{ tenantId: copy.tenantId, assignmentId: copy.id, actor: null },
    ...{ action: "ASSIGNMENT_CREATED", detail: { copiedFrom: assignmentId } },
  });
  for (const question of questions) {
    await copyQuestion(app, tx, { ...question, assignment: original }, copy, question.position);
  }
  return copy;
}

export async function copyQuestion(
  app: Needs<"jobs">,
  tx: Transaction,
  original: QuestionInAssignment,
  target: Assignment,
  position: number,
): Promise<Question> {
  const { current, showsKeyPoints, sendsDrafts, minWords, maxWords, modelPinned, releasePausedAt } =
    original;
  const kept = { showsKeyPoints, sendsDrafts, minWords, maxWords, modelPinned, releasePausedAt };
  const placed = { position, assignmentId: target.id };
  const copy = await createQuestion(tx, { ...kept, ...placed }, current, current);
  await sharePictures(tx, current, original.assignment, target);
  const own = { questionId: copy.id, versionId: copy.versionId };
  const sameCourse = original.assignment.courseId === target.courseId;
  const examples = await tx.example.findMany({
    where: examplesOf(original),
    orderBy: { id: "asc" },
    include: { version: true },
  });
  const copies = await tx.example.createManyAndReturn({
    select: { id: true },
    data: examples.map((example) => {
      const { text, authorId, authorKeys, inherited } = example;
      const { score, itemScores } = convert(example, current);
      const marked = { score, itemScores: itemScores ?? undefined };
      return { ...own, text, ...marked, authorId, authorKeys, inherited: inherited || !sameCourse };
    }),
  });
  const serving = await tx.modelVersion.findFirst({
    where: servingOn(original),
    include: { file: true },
  });
  if (!serving?.file) {
    await app.jobs.enqueue(tx, "refresh", { questionId: copy.id });
    return copy;
  }
  const { file, ...model } = serving;
  const held = new Set(file.textIds);
  const textIds = examples.flatMap(({ id, answerId }, place) =>
    held.has(answerId ?? id) ? (copies[place]?.id ?? []) : [],
  );
  const { id } = await tx.modelVersion.create({
    data: {
      ...model,
      id: undefined,
      ...own,
      number: 1,
      report: asJson(model.report),
      file: {
        create: { bytes: file.bytes, briefing: file.briefing ?? undefined, heldOut: [], textIds },
      },
    },
  });
  await publish(app, tx, target, [{ type: "MODEL_CREATED", modelId: id }]);
  return tx.question.update({
    where: { id: copy.id },
    data: { servingModelId: id },
    ...WITH_VERSION,
  });
}
