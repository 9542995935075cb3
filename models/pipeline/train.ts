/** From options to a model: fit the members, blend them, and calibrate the blend. */
import { blendHeldOut, poolHeldOut } from "../blend/blend.js";
import { fitWeights } from "../blend/weights.js";
import { cautionFor } from "../calibration/caution.js";
import { Confidence } from "../calibration/confidence.js";
import { fitCutPoints, fitStretch, stepFor } from "../calibration/cut-points.js";
import { confidenceWith, openMarkRecord, recordMarks } from "../calibration/mark-record.js";
import { cautionBesideJudge, JUDGED_CURVE, stretchFromJudge } from "../calibration/proven-judge.js";
import { pause } from "../cancellation.js";
import { hashTerms } from "../feedback/similar-examples.js";
import { fitFlagProfile } from "../flags/index.js";
import { judge as judgeMember } from "../members/judge/index.js";
import type { Member } from "../members/member.js";
import type { JudgeInfo, Model, TrainOptions } from "../model.js";
import { markedResiduals } from "../rubric/criteria.js";
import { criteriaIn } from "../rubric/items.js";
import { fitMembers, type TrainedMembers } from "./fit-members.js";
import { weighWithJudge } from "./judge-part.js";
import { checkOptions, type CheckedOptions } from "./train-options.js";
import { TrainedModel } from "./trained-model.js";

/** More would add little, and slow every prediction. */
const MOST_ESTIMATES_KEPT = 3_000;
const FEWEST_TO_VALIDATE = 5;
const MARKS_TO_MOVE_A_JUDGES_CUTS = 100;
const CRITERIA_IGNORED =
  "This scorer learns only the totals, so each criterion gets a fixed share of the score.";

export async function train(given: TrainOptions, registry?: readonly Member[]): Promise<Model> {
  const options = checkOptions(given, registry);
  await pause(options.signal);
  const model = await assemble(options, await fitMembers(options));
  await pause(options.signal);
  options.onProgress?.({ stage: "Done", fraction: 1 });
  return model;
}

export async function assemble(
  options: CheckedOptions,
  { members, meaning, aids, guardProfile, warnings }: TrainedMembers,
): Promise<Model> {
  const { question, rubric, language, examples, dev, scorer } = options;
  const blended = members.filter(({ inBlend }) => inBlend);
  const columns = blended.map(({ heldOut }) => poolHeldOut(heldOut));
  const marks = [...examples, ...dev].map(({ score }) => score);
  const judgesPlace = blended.findIndex(({ member }) => member.name === judgeMember.name);
  const { weights, judge } =
    judgesPlace < 0
      ? { weights: fitWeights(columns, marks), judge: undefined }
      : weighWithJudge(options, columns, judgesPlace);
  const { heldOut, ...calibration } = calibrate(
    options,
    blendHeldOut(columns.map((column, index) => [weights[index]!, column])),
    judge?.isProven ? { judge, weight: weights[judgesPlace]! } : undefined,
  );

  const learnsCriteria = members.some(({ runs }) => runs[0]!.criterionResiduals?.length);
  const ignoresCriteria = !learnsCriteria && markedResiduals(criteriaIn(rubric), examples) !== null;
  const info = {
    scorer,
    language: language.tag,
    question,
    markCount: examples.length,
    networks: [meaning?.encoder, aids.reader].flatMap((network) => network?.name ?? []),
    members: blended.map(({ member }, index) => ({ name: member.name, weight: weights[index]! })),
    heldOut: heldOut.length >= FEWEST_TO_VALIDATE ? heldOut : [],
    warnings: [...warnings, ...(ignoresCriteria ? [CRITERIA_IGNORED] : [])],
    ...(judge && { judge }),
  };
  const facts = {
    info,
    meaning: meaning?.source ?? null,
    reader: aids.reader && { name: aids.reader.name, checksum: aids.reader.checksum },
    values: aids.values?.stored ?? null,
    guardProfile,
    ...calibration,
    answers: examples.map(({ id, score, text }) => ({
      id,
      score,
      terms: hashTerms(text, language),
    })),
    // The flags must see the repeats.
    flagProfile: await fitFlagProfile(
      question,
      examples.map(({ submitted, score }) => ({ text: submitted, score })),
      language,
    ),
  };
  const needed = members.filter(({ member, inPrior, runs: [first] }) => {
    const hasWeight = info.members.some(({ name, weight }) => name === member.name && weight > 0);
    const knowsItems =
      first!.verdicts !== undefined ||
      Boolean(first!.criterionResiduals?.length) ||
      Boolean(first!.pointCorrections?.size);
    return hasWeight || inPrior || knowsItems;
  });
  return TrainedModel.open(facts, language, needed, aids);
}

/** Fixes the way from an estimate to a score and its confidence, and says how well that does. */
function calibrate(
  options: CheckedOptions,
  blended: [row: number, estimate: number][],
  proven?: { judge: JudgeInfo; weight: number },
) {
  const { question, language, examples, dev, isPhrase, hasEqualMarks } = options;
  const { scale } = question;
  const marked = [...examples, ...dev];
  const estimates = blended.map(([row, rawScore]) => ({
    row,
    rawScore,
    human: marked[row]!.score,
  }));
  const stretch =
    proven && !isPhrase
      ? stretchFromJudge(proven.judge, proven.weight, estimates)
      : fitStretch(isPhrase ? [] : estimates);
  const all = estimates.map((each) => ({
    ...each,
    rawScore: stretch.offset + stretch.slope * each.rawScore,
  }));
  const cutPoints = fitCutPoints(
    scale,
    proven && all.length < MARKS_TO_MOVE_A_JUDGES_CUTS ? [] : all,
  );
  const kept = all.filter((_, index) => index % Math.ceil(all.length / MOST_ESTIMATES_KEPT) === 0);
  const caution = proven ? cautionBesideJudge(all.length) : cautionFor(all.length);
  const confidence = new Confidence(scale, kept, caution, proven && JUDGED_CURVE);

  const written = examples.map((example) => ({ ...example, text: example.submitted }));
  const markRecord = recordMarks(question, written, isPhrase || hasEqualMarks, language);
  // A judge reads case and signs as they were written, so it needs no marked answer to vouch for them.
  if (proven && markRecord.kind === "written") markRecord.details = [];
  const record = openMarkRecord(markRecord, question, [], language);
  const heldOut = all.map((estimate) => {
    const { row, rawScore, human } = estimate;
    const { id, submitted } = marked[row]!;
    const ruling = record.rulingOn(submitted, row);
    const score = ruling?.score ?? stepFor(scale, cutPoints, rawScore);
    const ofModel = confidence.of(rawScore, score, estimate);
    return {
      id,
      human,
      score,
      confidence: confidenceWith(ofModel, ruling, () => record.isUnproven(submitted, score, row)),
    };
  });
  const heldOutEstimates = kept.map(({ rawScore, human }) => ({ rawScore, human }));
  return { stretch, cutPoints, heldOutEstimates, caution, markRecord, heldOut };
}
