import {
  Arg,
  Args,
  Ctx,
  Field,
  GraphQLISODateTime,
  ID,
  InputType,
  Query,
  Resolver,
} from "type-graphql";
import { anonymousTo, auditEventsMatching } from "../../access/audit-trail.js";
import { coursesInReach, found } from "../../access/reach.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { page, PageArgs } from "../paging.js";
import { Allow } from "../rules.js";
import { AuditEventConnection } from "../types/audit-event.js";
import { Oversight } from "../types/oversight.js";

@InputType(doc("Conditions on audit events, which must all hold."))
export class AuditFilter {
  @Field(() => ID, optional("About this course's assignments."))
  courseId?: string | null;

  @Field(() => ID, optional("About this assignment."))
  assignmentId?: string | null;

  @Field(() => ID, optional("Done by this person or key."))
  actorId?: string | null;

  @Field(() => ID, optional("Done to this thing."))
  subjectId?: string | null;

  @Field(() => [String], optional("Any of these, such as `GRADES_EXPORTED`."))
  actions?: string[] | null;

  @Field(() => GraphQLISODateTime, optional("From this time on."))
  since?: Date | null;

  @Field(() => GraphQLISODateTime, optional("Before this time."))
  until?: Date | null;
}

@Resolver()
export class OversightOperations {
  @Query(() => Oversight, doc("What the administrator's page shows."))
  @Allow("OVERSEE")
  oversight(@Ctx() { app, principal }: Context) {
    return app.db.tenant.findUniqueOrThrow({ where: { id: principal.tenantId } });
  }

  @Query(() => AuditEventConnection, doc("Who did what, in the whole LMS or course in reach."))
  @Allow("AUDIT")
  async auditTrail(
    @Ctx() { app: { db }, principal }: Context,
    @Args(() => PageArgs) paging: PageArgs,
    @Arg("filter", () => AuditFilter, optional("Which events."))
    filter: AuditFilter | null | undefined,
  ) {
    const { tenantId } = principal;
    const courseId = filter?.courseId ?? principal.courseId;
    if (courseId !== null) {
      const where = { AND: [{ id: courseId }, coursesInReach(principal)] };
      await found("course", db.course.findFirst({ where }));
    }
    const reached = Object.assign({}, filter, { tenantId, courseId });
    const hidden = filter?.actorId == null ? [] : anonymousTo(principal);
    const where = { ...(await auditEventsMatching(db, reached)), NOT: { action: { in: hidden } } };
    return page(db.auditEvent, where, paging);
  }
}
