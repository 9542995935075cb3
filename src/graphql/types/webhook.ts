import {
  Args,
  Ctx,
  Field,
  FieldResolver,
  GraphQLISODateTime,
  ID,
  Int,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { connectionOf, page, PageArgs } from "../paging.js";
import { Allow } from "../rules.js";
import { EventType, WebhookState } from "./enums.js";

@ObjectType(doc("One call to a webhook."))
@Allow("WEBHOOKS")
export class WebhookAttempt {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => ID, doc("The event that was sent."))
  eventId!: string;

  @Field(() => Int, optional("The reply's HTTP status. Null when none came."))
  status!: number | null;

  @Field(() => String, optional("A stable code for why it failed. Null when it succeeded."))
  cause!: string | null;

  @Field(() => String, optional("What was seen."))
  message!: string | null;

  @Field(() => GraphQLISODateTime, doc("When it ended."))
  createdAt!: Date;
}

const WebhookAttemptConnection = connectionOf("WebhookAttempt", () => WebhookAttempt);

@ObjectType(doc("A URL that is sent the events which its key may read, in order."))
@Resolver(() => Webhook)
@Allow("WEBHOOKS")
export class Webhook {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => String, doc("Where events are posted."))
  url!: string;

  @Field(() => [EventType], doc("What it is sent. Empty for every type."))
  types!: rows.EventType[];

  @Field(() => Int, doc("How many calls in a row have failed."))
  failures!: number;

  @Field(() => GraphQLISODateTime, doc("When it was made."))
  createdAt!: Date;

  @FieldResolver(() => WebhookState, doc("Whether events are getting through."))
  state(@Root() { failures, nextAttemptAt }: rows.Webhook) {
    if (nextAttemptAt === null) return "STOPPED";
    return failures > 0 ? "RETRYING" : "ACTIVE";
  }

  @FieldResolver(() => GraphQLISODateTime, optional("When the call that failed is tried again."))
  retryAt(@Root() { failures, nextAttemptAt }: rows.Webhook) {
    return failures > 0 ? nextAttemptAt : null;
  }

  @FieldResolver(() => String, doc("The feed's cursor up to which it has been sent everything."))
  cursor(@Root() { position }: rows.Webhook) {
    return String(position);
  }

  @FieldResolver(() => WebhookAttemptConnection, doc("Its calls of the last 30 days."))
  attempts(
    @Root() { id }: rows.Webhook,
    @Ctx() { app }: Context,
    @Args(() => PageArgs) paging: PageArgs,
  ) {
    return page(app.db.webhookAttempt, { webhookId: id }, paging);
  }
}

@ObjectType(doc("A webhook that has just been made."))
@Allow("WEBHOOKS")
export class NewWebhook {
  @Field(() => Webhook, doc("The webhook."))
  webhook!: rows.Webhook;

  @Field(() => String, doc("For a Standard Webhooks library to verify with. It is shown only now."))
  secret!: string;
}
