import {
  Ctx,
  FieldResolver,
  GraphQLISODateTime,
  ID,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import { hidesNames } from "../../access/anonymity.js";
import { policyOf } from "../../access/policy.js";
import type { Principal } from "../../access/principal.js";
import { submissionsInReach } from "../../access/reach.js";
import { judgeOf } from "../../training/judge-use.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Assignment } from "./assignment.js";
import { Permission, Role } from "./enums.js";
import { LmsLink } from "./lms-link.js";
import { Course, Person } from "./people.js";
import { Policy } from "./policy.js";

@ObjectType(doc("Whoever makes the request: a person in one launch, or an API key."))
@Resolver(() => Viewer)
@Allow("VIEW")
export class Viewer {
  @FieldResolver(() => [Permission], doc("What they may do."))
  permissions(@Root() { permissions }: Principal) {
    return [...permissions];
  }

  @FieldResolver(() => Policy, doc("The rules that the institution has set for their LMS."))
  policy(@Root() { tenantId }: Principal, @Ctx() { app }: Context) {
    return policyOf(app.db, tenantId);
  }

  @FieldResolver(() => Role, optional("Their role in the course. Null for a key."))
  role(@Root() { session }: Principal) {
    return session?.role;
  }

  @FieldResolver(() => Person, optional("Null for a key."))
  person(@Root() { session }: Principal, @Ctx() { load }: Context) {
    return session && load.person(session.personId);
  }

  @FieldResolver(() => Course, optional("Null for a key that is not bound to a course."))
  course(@Root() { courseId }: Principal, @Ctx() { load }: Context) {
    return courseId && load.course(courseId);
  }

  @FieldResolver(
    () => Assignment,
    optional(
      "The assignment at the link that was launched, or the one that `openCoursework` opened.",
    ),
  )
  assignment(@Root() { session, tenantId }: Principal, @Ctx() { app }: Context) {
    if (session?.openedAssignmentId) {
      return app.db.assignment.findFirst({ where: { tenantId, id: session.openedAssignmentId } });
    }
    if (!session?.placementId) return null;
    return app.db.assignment.findFirst({
      where: { tenantId, placement: { id: session.placementId, kind: "LINK" } },
    });
  }

  @FieldResolver(() => ID, optional("The same for every launch of one link."))
  linkId(@Root() { session }: Principal) {
    return session?.placementId;
  }

  @FieldResolver(
    () => Boolean,
    doc("Whether that link leads to the work that is already in the course."),
  )
  async opensCoursework(@Root() { session }: Principal, @Ctx() { app }: Context) {
    const where = { id: session?.placementId ?? "", kind: "COURSEWORK" } as const;
    return (await app.db.placement.count({ where })) > 0;
  }

  @FieldResolver(() => LmsLink, optional("The link that was launched."))
  @Allow("READ_KEY")
  lmsLink(@Root() { session }: Principal, @Ctx() { app }: Context) {
    if (!session?.placementId) return null;
    return app.db.placement.findUnique({ where: { id: session.placementId } });
  }

  @FieldResolver(
    () => Boolean,
    doc("Whether a language model reads the answers to their questions."),
  )
  async hasJudge(@Root() principal: Principal, @Ctx() { app }: Context) {
    return (await judgeOf(app, principal)) !== null;
  }

  @FieldResolver(() => Boolean, doc("Whether the LMS is waiting for `linkAssignment`."))
  deepLinking(@Root() { session }: Principal) {
    return session?.deepLinking != null;
  }

  @FieldResolver(
    () => ID,
    optional(
      "The submission to open, when the launch came from the gradebook or SpeedGrader. Null under anonymous marking, since the LMS shows whose it is.",
    ),
  )
  async submissionId(@Root() principal: Principal, @Ctx() { app }: Context) {
    const id = principal.session?.submissionId;
    if (!id) return null;
    const where = { AND: [{ id }, submissionsInReach(principal)] };
    const work = await app.db.submission.findFirst({ where, select: { assignment: true } });
    return work && !hidesNames(principal, work.assignment) ? id : null;
  }

  @FieldResolver(
    () => GraphQLISODateTime,
    optional("When the session ends, unless it is used again. Null for a key."),
  )
  expiresAt(@Root() { session }: Principal) {
    return session?.expiresAt;
  }
}
