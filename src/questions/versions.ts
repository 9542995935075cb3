// A question is a line of versions that never change. Every score names the one that it was given on.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Question as Content, Scale } from "../../models/question.js";
import { withPicturesDescribed } from "../markup/pictures.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Prisma, QuestionVersion } from "../runtime/db/generated/client.js";
import { asJson } from "../runtime/db/json.js";
import { type Question, WITH_VERSION } from "./lookup.js";
import { criteriaOf, deductionsOf, itemsOf, keyPointsOf, rubricOf } from "./rubric.js";
import { scaleOf, tidy } from "./scale.js";

/** What an edit can set, apart from the version's place in its line. */
export type VersionFields = Pick<
  QuestionVersion,
  | "kind"
  | "text"
  | "sourceText"
  | "references"
  | "guidance"
  | "language"
  | "wrongIdeas"
  | "tolerance"
  | "scaleMin"
  | "scaleMax"
  | "scaleStep"
  | "points"
> & { items: unknown };

type Place = Pick<QuestionVersion, "number" | "contentNumber" | "askedNumber" | "rescalings">;

/** With its language, all that a model depends on. A model reads a picture's description. */
export function contentOf(version: VersionFields): Content & { scale: Scale } {
  return withPicturesDescribed(writtenContentOf(version));
}

export function writtenContentOf(version: VersionFields): Content & { scale: Scale } {
  const { points, criteria } = rubricOf(version);
  const keyPoints = points.filter((item) => item.kind === "point");
  const deductions = deductionsOf(version).map(({ id, text, points }) => ({ id, text, points }));
  const byPoints = criteria.length === 0 && keyPoints.some((item) => item.points !== undefined);
  return {
    kind: version.kind === "ESSAY" ? "essay" : "short-answer",
    text: version.text,
    sourceText: version.sourceText ?? undefined,
    references: version.references,
    guidance: version.guidance ?? undefined,
    wrongIdeas: version.wrongIdeas.length > 0 ? version.wrongIdeas : undefined,
    tolerance: version.tolerance ?? undefined,
    keyPoints: keyPoints.map(({ id, text, weight, worth }) => ({
      id,
      text,
      weight: byPoints ? worth : weight,
    })),
    ...(byPoints && { fullWeight: version.scaleMax - version.scaleMin }),
    ...(deductions.length > 0 && { deductions }),
    criteria: criteria.map(({ id, name, description, scale, levels }) => ({
      id,
      name,
      description,
      scale,
      ...(levels && { levels }),
    })),
    scale: scaleOf(version),
  };
}

const asRead = (version: VersionFields) => [
  writtenContentOf(version),
  version.language,
  itemsOf(version),
];

/** Whether what a model made for one version holds for the other. */
export function readsAlike(a: Pick<Place, "contentNumber">, b: Pick<Place, "contentNumber">) {
  return a.contentNumber === b.contentNumber;
}

/** The same, as a filter on the versions of one question. */
export function readingLike({ contentNumber }: Place): Prisma.QuestionVersionWhereInput {
  return { contentNumber };
}

/** Whether two versions ask the same thing, so that an answer to one is an answer to the other. */
export function asksAlike(a: Pick<Place, "askedNumber">, b: Pick<Place, "askedNumber">) {
  return a.askedNumber === b.askedNumber;
}

/** What a model's scores and verdicts refer to, which a corrected wording leaves as it was. */
function verdictsOf(version: VersionFields) {
  const points = [keyPointsOf(version), deductionsOf(version)];
  return [version.kind, version.language, scalesOf(version), points];
}

/** Whether a model of one version may be pinned on the other. */
export function canServe(fitted: QuestionVersion, current: QuestionVersion): boolean {
  return asksAlike(fitted, current) && isDeepStrictEqual(verdictsOf(fitted), verdictsOf(current));
}

/** The serving model, unless it is from before an edit and is not pinned. */
export function servingOn({ id, current }: Question): Prisma.ModelVersionWhereInput {
  return {
    serves: { id },
    OR: [{ version: readingLike(current) }, { serves: { modelPinned: true } }],
  };
}

/** Whether an edit leaves the pinned model unable to serve. */
export function endsPin(
  question: Question,
  fields: VersionFields,
  kind?: EditKind | null,
): boolean {
  const seen = kind === "NEW_QUESTION" ? asRead : verdictsOf;
  return question.modelPinned && !isDeepStrictEqual(seen(question.current), seen(fields));
}

/** The examples that teach a question as it is now asked. Those of what it replaced stay stored. */
export function examplesOf({ id, current }: Question): Prisma.ExampleWhereInput {
  return { questionId: id, version: { askedNumber: current.askedNumber } };
}

export function totalPoints(questions: readonly { current: { points: number } }[]): number {
  return tidy(questions.reduce((sum, { current }) => sum + current.points, 0));
}

/** What the numbers that a marker types mean. */
function scalesOf(version: VersionFields) {
  return [scaleOf(version), criteriaOf(version).map(({ id, name, scale }) => [id, name, scale])];
}

function worthsIn(version: VersionFields) {
  const { points, criteria } = rubricOf(version);
  return [
    new Map(points.map(({ id, worth }) => [id, worth])),
    criteria.map(({ levels }) => levels),
  ];
}

/** What a grade takes from a question. */
export type Worth = Pick<Question, "id" | "earlierWork"> & {
  current: VersionFields & { id: string };
};

/** Whether the same marks could give another grade, or the same one in other numbers. */
export function regrades(before: Worth[], after: Worth[]): boolean {
  const worth = (questions: Worth[]) =>
    new Map(
      questions.map(({ id, earlierWork, current }) => [
        id,
        [earlierWork === "INVITED", current.points, scalesOf(current), worthsIn(current)],
      ]),
    );
  return !isDeepStrictEqual(worth(before), worth(after));
}

function addVersion(
  tx: Transaction,
  ids: { id?: string; questionId: string },
  { number, contentNumber, askedNumber, rescalings }: Place,
  {
    kind,
    text,
    sourceText,
    references,
    guidance,
    language,
    wrongIdeas,
    tolerance,
    items,
    scaleMin,
    scaleMax,
    scaleStep,
    points,
  }: VersionFields,
) {
  const asked = { kind, text, sourceText, references, guidance, items: asJson(items as object) };
  const read = { language, wrongIdeas, tolerance };
  const worth = { scaleMin, scaleMax, scaleStep, points };
  return tx.questionVersion.create({
    data: { ...ids, number, contentNumber, askedNumber, rescalings, ...asked, ...read, ...worth },
  });
}

const FIRST: Place = { number: 1, contentNumber: 1, askedNumber: 1, rescalings: 0 };

/** A copy goes on counting from its original's `place`. */
export async function createQuestion(
  tx: Transaction,
  question: Omit<Prisma.QuestionCreateManyInput, "id" | "versionId">,
  fields: VersionFields,
  place = FIRST,
): Promise<Question> {
  const versionId = randomUUID();
  const created = await tx.question.create({ data: { ...question, versionId } });
  const current = await addVersion(tx, { id: versionId, questionId: created.id }, place, fields);
  return { ...created, current };
}

export type EditKind = "CORRECTION" | "NEW_QUESTION";

/** Gives the question a new version, unless `fields` are those that it has. */
export async function reviseQuestion(
  tx: Transaction,
  question: Question,
  fields: VersionFields,
  kind: EditKind,
): Promise<Question> {
  const { id: questionId, current } = question;
  const isRewritten = !isDeepStrictEqual(asRead(current), asRead(fields));
  if (!isRewritten && current.points === fields.points) return question;
  const number = current.number + 1;
  const isRescaled = !isDeepStrictEqual(scalesOf(current), scalesOf(fields));
  const isReplaced = isRewritten && kind === "NEW_QUESTION";
  const place = {
    number,
    contentNumber: isRewritten ? number : current.contentNumber,
    askedNumber: isReplaced ? number : current.askedNumber,
    rescalings: current.rescalings + Number(isRescaled),
  };
  const { id: versionId, createdAt } = await addVersion(tx, { questionId }, place, fields);
  return tx.question.update({
    where: { id: questionId },
    data: {
      versionId,
      ...(endsPin(question, fields, kind) && {
        modelPinned: false,
        lostPinId: question.servingModelId,
        lostPinCause: "EDITED",
      }),
      ...(isReplaced && { releasePausedAt: null, checksSince: createdAt }),
    },
    ...WITH_VERSION,
  });
}
