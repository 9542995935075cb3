import {
  Ctx,
  Field,
  FieldResolver,
  GraphQLISODateTime,
  ID,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import { hidesNames } from "../../access/anonymity.js";
import { anonymousTo, DONE_BY_STUDENTS, shownDetail } from "../../access/audit-trail.js";
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { connectionOf } from "../paging.js";
import { Allow } from "../rules.js";
import { Actor } from "./people.js";

@ObjectType(doc("One change, and who made it."))
@Resolver(() => AuditEvent)
@Allow("MANAGE", "AUDIT")
export class AuditEvent {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => String, doc("What was done, such as `ANSWER_MARKED`."))
  action!: string;

  @Field(() => ID, optional("The assignment that it concerns, which may have been deleted."))
  assignmentId!: string | null;

  @Field(() => ID, optional("What it was done to."))
  subjectId!: string | null;

  @Field(() => GraphQLISODateTime, doc("When."))
  createdAt!: Date;

  @FieldResolver(
    () => Actor,
    optional(
      "Null for the release policy, the operator and a person who was erased. A student is named only to a caller who may read their work.",
    ),
  )
  async actor(@Root() event: rows.AuditEvent, @Ctx() { load, principal }: Context) {
    const { actor, action, assignmentId } = event;
    if (!actor || anonymousTo(principal).includes(action)) return null;
    const mayBeHidden = assignmentId && principal.session && DONE_BY_STUDENTS.includes(action);
    return mayBeHidden && hidesNames(principal, await load.assignment(assignmentId))
      ? null
      : load.actor(actor);
  }

  @FieldResolver(() => String, optional("Ids and numbers that say more, as JSON."))
  detail(@Root() event: rows.AuditEvent) {
    const detail = shownDetail(event);
    return detail && JSON.stringify(detail);
  }
}

export const AuditEventConnection = connectionOf("AuditEvent", () => AuditEvent);
