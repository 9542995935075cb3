import { Arg, Ctx, ID, Int, Mutation, Query, Resolver } from "type-graphql";
import { claimAlike } from "../../grading/alike-verdicts.js";
import { judgePoint } from "../../grading/new-points.js";
import { addNote, deleteNote, referAnswer } from "../../grading/private-notes.js";
import { listSettled } from "../../grading/settled-answers.js";
import { findQuestion } from "../../questions/lookup.js";
import { proposePoint } from "../../scoring/propose-point.js";
import type { Context } from "../context.js";
import { costing, defaulting, doc, optional } from "../describe.js";
import { checkPageSize } from "../paging.js";
import { Allow } from "../rules.js";
import { Answer } from "../types/answer.js";
import {
  AlikeAnswers,
  AnswerFilter,
  AnswerSortInput,
  PointProposal,
  SettledAnswers,
} from "../types/marked-work.js";
import { PrivateNote } from "../types/marking.js";
import { PointVerdictInput } from "./mark-inputs.js";

@Resolver()
export class WorkspaceOperations {
  @Query(() => SettledAnswers, { ...doc("Marked work, filtered and sorted."), ...costing(50_000) })
  @Allow("READ_WORK")
  async settledAnswers(
    @Ctx() { app, load, principal }: Context,
    @Arg("questionId", () => ID, doc("The question.")) questionId: string,
    @Arg("filter", () => AnswerFilter, optional("Conditions that must all hold."))
    filter: AnswerFilter | null | undefined,
    @Arg("sort", () => AnswerSortInput, optional("By default, as they were scored."))
    sort: AnswerSortInput | null | undefined,
    @Arg("first", () => Int, defaulting(25, "How many `nodes`, from 1 to 200.")) first: number,
    @Arg("skip", () => Int, defaulting(0, "How many come before those.")) skip: number,
  ) {
    checkPageSize(first);
    const question = await findQuestion(app, principal, questionId);
    const { ids, markerIds } = await listSettled(
      app,
      principal,
      question,
      filter ?? {},
      sort ?? { by: "TIME", descending: false },
    );
    const markers = await Promise.all(markerIds.map((id) => load.actor(id)));
    return {
      ids,
      nodes: ids
        .slice(Math.max(0, skip))
        .slice(0, first)
        .map((id) => load.answer(id)),
      markers: markers.filter((marker) => marker !== null),
    };
  }

  @Query(() => [PointProposal], {
    ...doc(
      "Who else has a key point or deduction that came after their score: up to 200, the likeliest first. An answer with no mark by item is listed only if it seems to.",
    ),
    ...costing(100_000),
  })
  @Allow("MARK")
  async proposePoint(
    @Ctx() { app, principal }: Context,
    @Arg("questionId", () => ID, doc("The question.")) questionId: string,
    @Arg("pointId", () => ID, doc("The key point or deduction.")) pointId: string,
  ) {
    return proposePoint(app, principal, await findQuestion(app, principal, questionId), pointId);
  }

  @Mutation(() => AlikeAnswers, {
    ...doc(
      "Holds, for 2 minutes, a screenful of waiting answers that need no reading alone. Mark each as any other.",
    ),
    ...costing(50_000),
  })
  @Allow("MARK")
  async claimAlike(
    @Ctx() { app, load, principal }: Context,
    @Arg("questionId", () => ID, doc("The question.")) questionId: string,
    @Arg("open", () => [ID], defaulting([], "Answers to hold again, if any of them still waits."))
    open: string[],
    @Arg("skipped", () => [ID], defaulting([], "Answers to leave out, and to leave to others."))
    skipped: string[],
  ) {
    const question = await findQuestion(app, principal, questionId);
    const { ids, left } = await claimAlike(app, principal, question, { open, passed: skipped });
    return { answers: ids.map((id) => load.answer(id)), left };
  }

  @Mutation(
    () => [Answer],
    doc(
      "Gives one key point or deduction a verdict in marks by item, all or none. The rest of each mark stays.",
    ),
  )
  @Allow("MARK")
  judgePoint(
    @Ctx() { app, principal }: Context,
    @Arg("pointId", () => ID, doc("The key point or deduction.")) pointId: string,
    @Arg("answers", () => [PointVerdictInput], doc("Answers to its question, up to 500."))
    answers: PointVerdictInput[],
  ) {
    return judgePoint(app, principal, { pointId, answers });
  }

  @Mutation(() => PrivateNote, doc("Keeps a note on an answer for staff alone."))
  @Allow("MARK")
  addNote(
    @Ctx() { app, principal }: Context,
    @Arg("answerId", () => ID, doc("The answer.")) answerId: string,
    @Arg("text", () => String, doc("The note.")) text: string,
  ) {
    return addNote(app, principal, answerId, text);
  }

  @Mutation(() => ID, doc("Deletes a note of your own, and returns its id."))
  @Allow("MARK")
  async deleteNote(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("The note.")) id: string,
  ) {
    await deleteNote(app, principal, id);
    return id;
  }

  @Mutation(
    () => Answer,
    doc(
      "Puts an answer in the instructors' queue until one of them marks it. Meanwhile no model grades it.",
    ),
  )
  @Allow("MARK")
  referAnswer(
    @Ctx() { app, principal }: Context,
    @Arg("answerId", () => ID, doc("The answer.")) answerId: string,
    @Arg("referred", () => Boolean, defaulting(true, "False takes the referral back."))
    referred: boolean,
  ) {
    return referAnswer(app, principal, answerId, referred);
  }
}
