import { Ctx, Field, FieldResolver, ID, Int, ObjectType, Resolver, Root } from "type-graphql";
import { rankComments } from "../../../models/selection/index.js";
import { countWords } from "../../../models/text/word-count.js";
import { anonymousFileName, hidesNames } from "../../access/anonymity.js";
import { isReferred } from "../../grading/private-notes.js";
import { revisionOf } from "../../grading/revisions.js";
import { blindRevision } from "../../grading/second-marks/give.js";
import { asksAlike } from "../../questions/versions.js";
import type * as rows from "../../runtime/db/generated/client.js";
import { HiddenFromSecondMarker, isBlindTo } from "../blind.js";
import type { Context } from "../context.js";
import { costing, doc, optional } from "../describe.js";
import { versionsOf } from "../present.js";
import { Allow } from "../rules.js";
import { Concern } from "./concern.js";
import { AnswerState } from "./enums.js";
import { Mark, PrivateNote } from "./marking.js";
import { Prediction } from "./prediction.js";
import { Question } from "./question.js";
import { Submission } from "./submission.js";
import { Upload } from "./upload.js";

const SUGGESTED_COMMENTS = 3;
const CHARACTERS_COUNTED_IN_A_VALUE = 4;

@ObjectType(doc("A student's answer to one question."))
@Resolver(() => Answer)
@Allow("READ_WORK")
export class Answer {
  @Field(() => ID, doc("Its id."))
  @Allow("VIEW")
  id!: string;

  @Field(() => ID, doc("The question's id."))
  @Allow("VIEW")
  questionId!: string;

  @FieldResolver(() => Int, doc("The version of the question that the student saw."))
  @Allow("VIEW")
  async questionVersion(@Root() { versionId }: rows.Answer, @Ctx() { load }: Context) {
    return (await load.version(versionId)).number;
  }

  @Field(() => String, doc("The text, exactly as it was submitted."))
  @Allow("VIEW")
  text!: string;

  @FieldResolver(() => Upload, optional("The file that the text was read from, before any edits."))
  @Allow("VIEW")
  async upload(@Root() { uploadId, questionId }: rows.Answer, @Ctx() { load, principal }: Context) {
    if (!uploadId) return null;
    const upload = await load.upload(uploadId);
    const assignment = await load.assignment((await load.question(questionId)).assignmentId);
    const name = hidesNames(principal, assignment) ? anonymousFileName(upload.name) : upload.name;
    return { ...upload, name };
  }

  @Field(() => AnswerState, doc("How far it has come."))
  state!: rows.AnswerState;

  @Field(
    () => Boolean,
    doc("Whether it is in the random sample, to be marked without sight of its prediction."),
  )
  blind!: boolean;

  @FieldResolver(
    () => Int,
    doc(
      "Pass it when marking, so that a newer mark or a new scale is not overlooked. It is negative where the answer is shown blind, and a mark that is sent with it is the second mark.",
    ),
  )
  async revision(@Root() answer: rows.Answer, @Ctx() context: Context) {
    const { given, current } = await versionsOf(context, answer);
    if (await isBlindTo(answer, context)) return blindRevision(current);
    return revisionOf({ ...answer, version: given }, current);
  }

  @Field(() => String, optional("The code of what kept it from getting a prediction."))
  scoringError!: string | null;

  @FieldResolver(() => Int, doc("Its length, as word limits count it."))
  @Allow("VIEW")
  wordCount(@Root() { text }: rows.Answer, @Ctx() { budget }: Context) {
    budget.spend(text.length / CHARACTERS_COUNTED_IN_A_VALUE);
    return countWords(text);
  }

  @FieldResolver(
    () => String,
    optional("The question that it answers, if another has since taken its place."),
  )
  @Allow("VIEW")
  async replacedQuestion(@Root() answer: rows.Answer, @Ctx() context: Context) {
    const { given, current } = await versionsOf(context, answer);
    return asksAlike(given, current) ? null : given.text;
  }

  @FieldResolver(() => Question, doc("The question."))
  @Allow("VIEW")
  question(@Root() { questionId }: rows.Answer, @Ctx() { load }: Context) {
    return load.question(questionId);
  }

  @FieldResolver(() => Submission, doc("The submission that it is part of."))
  @Allow("VIEW")
  submission(@Root() { submissionId }: rows.Answer, @Ctx() { load }: Context) {
    return load.submission(submissionId);
  }

  @FieldResolver(
    () => Concern,
    optional("Set if its writer may be at risk, with or without a prediction."),
  )
  concern(@Root() { id }: rows.Answer, @Ctx() { load }: Context) {
    return load.concern(id);
  }

  @FieldResolver(() => Prediction, optional("The model's latest suggestion."))
  @HiddenFromSecondMarker(null)
  prediction(@Root() { predictionId }: rows.Answer, @Ctx() { load }: Context) {
    return predictionId && load.prediction(predictionId);
  }

  @FieldResolver(() => [Prediction], doc("Every prediction that it has had, from the first."))
  @HiddenFromSecondMarker([])
  predictions(@Root() { id }: rows.Answer, @Ctx() { load }: Context) {
    return load.predictions(id);
  }

  @FieldResolver(() => Mark, optional("The mark in force."))
  @HiddenFromSecondMarker(null)
  mark(@Root() { markId }: rows.Answer, @Ctx() { load }: Context) {
    return markId && load.mark(markId);
  }

  @FieldResolver(() => [Mark], doc("Every mark that it has had, from the first."))
  @HiddenFromSecondMarker([])
  marks(@Root() { id }: rows.Answer, @Ctx() { load }: Context) {
    return load.marks(id);
  }

  @FieldResolver(() => [PrivateNote], doc("Markers' notes for each other, from the first."))
  @HiddenFromSecondMarker([])
  notes(@Root() { id }: rows.Answer, @Ctx() { load }: Context) {
    return load.notes(id);
  }

  @FieldResolver(
    () => Boolean,
    doc("Whether it was referred to an instructor, and none has marked it since."),
  )
  async referred(@Root() { referredAt, markId }: rows.Answer, @Ctx() { load }: Context) {
    return isReferred({ referredAt, mark: referredAt && markId ? await load.mark(markId) : null });
  }

  @FieldResolver(() => [String], {
    ...doc("Comments that markers gave to the answers most like it."),
    ...costing(500),
  })
  async suggestedComments(@Root() { questionId, text }: rows.Answer, @Ctx() { load }: Context) {
    const ranked = rankComments(text, await load.earlierComments(questionId));
    return ranked.slice(0, SUGGESTED_COMMENTS).map(({ comment }) => comment);
  }
}
