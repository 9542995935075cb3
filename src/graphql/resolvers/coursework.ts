import { Arg, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import { withdrawConsent } from "../../activities/consent.js";
import { enter, launchOf, listCoursework, openCoursework } from "../../activities/desk.js";
import { tryAgain } from "../../activities/schedule.js";
import { activityOf, takeActivity, takeChanges } from "../../activities/take.js";
import { addCourseworkLink } from "../../courses/coursework-link.js";
import { findAssignment } from "../../questions/lookup.js";
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { costing, defaulting, doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Assignment } from "../types/assignment.js";
import { Activity, ActivityKind, Coursework } from "../types/coursework.js";
import { ReleasePolicy } from "../types/enums.js";
import { DeepLinkResponse } from "./lms.js";

const ASKS_THE_LMS = costing(100_000);

@Resolver()
export class CourseworkOperations {
  @Query(() => Coursework, {
    ...doc("The launched course's own assignments and quizzes, as the LMS lists them now."),
    ...ASKS_THE_LMS,
  })
  @Allow("MARK")
  coursework(@Ctx() { app, principal }: Context) {
    return listCoursework(app, principal);
  }

  @Mutation(
    () => DeepLinkResponse,
    optional(
      "Gives the course a link to `coursework`. In deep linking that is a new one. Otherwise it is the launched link, if unused, and the result is null.",
    ),
  )
  @Allow("AUTHOR")
  addCourseworkLink(@Ctx() { app, principal }: Context) {
    return addCourseworkLink(app, principal);
  }

  @Mutation(() => Assignment, {
    ...doc(
      "Makes and opens an assignment for one of the LMS's activities, and starts to bring its work in.",
    ),
    ...ASKS_THE_LMS,
  })
  @Allow("MANAGE")
  takeActivity(
    @Ctx() { app, principal }: Context,
    @Arg("kind", () => ActivityKind, doc("What it is.")) kind: rows.ActivityKind,
    @Arg("id", () => ID, doc("Its id in the LMS.")) id: string,
    @Arg("takesMarks", () => Boolean, defaulting(true, "Marks given in the LMS become examples."))
    takesMarks: boolean,
    @Arg(
      "releasePolicy",
      () => ReleasePolicy,
      defaulting("AFTER_REVIEW", "Which of the model's scores go back with no person's word."),
    )
    releasePolicy: rows.ReleasePolicy,
  ) {
    return takeActivity(app, principal, { kind, id, takesMarks, releasePolicy });
  }

  @Mutation(() => Boolean, {
    ...doc(
      "Makes an assignment the viewer's. One for an LMS's activity is in a launch's reach only then, and only as far as the LMS allows.",
    ),
    ...ASKS_THE_LMS,
  })
  @Allow("MARK")
  async openCoursework(
    @Ctx() { app, principal }: Context,
    @Arg("assignmentId", () => ID, optional("Null closes the one that is open."))
    assignmentId: string | null | undefined,
  ) {
    if (assignmentId == null) await enter(app, launchOf(principal), null);
    else await openCoursework(app, principal, assignmentId);
    return assignmentId != null;
  }

  @Mutation(
    () => Activity,
    doc(
      "Reads all of an activity's work now, and sends again the grades that a mended fault had stopped.",
    ),
  )
  @Allow("MANAGE")
  async checkActivity(
    @Ctx() { app, principal }: Context,
    @Arg("assignmentId", () => ID, doc("Its assignment.")) id: string,
  ) {
    const where = { assignmentId: (await findAssignment(app, principal, id)).id };
    await app.db.$transaction((tx) => tryAgain(app, tx, principal.tenantId, where));
    return activityOf(app, where);
  }

  @Mutation(() => Assignment, {
    ...doc(
      "Gives the questions the text, points and rubric that the LMS has now, and regrades the class.",
    ),
    ...ASKS_THE_LMS,
  })
  @Allow("MANAGE")
  async takeActivityChanges(
    @Ctx() { app, principal }: Context,
    @Arg("assignmentId", () => ID, doc("Its assignment.")) id: string,
  ) {
    await takeChanges(app, principal, await findAssignment(app, principal, id));
    return findAssignment(app, principal, id);
  }

  @Mutation(() => Boolean, {
    ...doc(
      "Ends the caller's permission for Comarker to use Canvas. False if Canvas could not be told.",
    ),
    ...ASKS_THE_LMS,
  })
  @Allow("MARK")
  withdrawConsent(@Ctx() { app, principal }: Context) {
    return withdrawConsent(app, principal, launchOf(principal).personId);
  }
}
