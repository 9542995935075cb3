import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  ID,
  InputType,
  Int,
  Mutation,
  Query,
  Resolver,
  Root,
  type SubscribeResolverData,
  Subscription,
} from "type-graphql";
import {
  eventsFor,
  type FeedEvent,
  latestPosition,
  positionOf,
  readEvents,
  restoredSince,
} from "../../events/feed.js";
import type * as rows from "../../runtime/db/generated/client.js";
import {
  createWebhook,
  deleteWebhook,
  resumeWebhook,
  webhooksOf,
} from "../../webhooks/registry.js";
import type { Context } from "../context.js";
import { costing, defaulting, doc, optional } from "../describe.js";
import { checkPageSize } from "../paging.js";
import { Allow } from "../rules.js";
import { EventType } from "../types/enums.js";
import { EventConnection, EventEdge } from "../types/event.js";
import { NewWebhook, Webhook } from "../types/webhook.js";
import { watchEvents } from "../watch.js";

@ArgsType()
export class FeedArgs {
  @Field(() => String, optional("The cursor of the last event that you have."))
  after?: string | null;

  @Field(() => [EventType], optional("Only these."))
  types?: rows.EventType[] | null;
}

@InputType(doc("Where to send events, and which."))
export class WebhookInput {
  @Field(() => String, doc("A public https:// URL, or one on a host that the operator allows."))
  url!: string;

  @Field(() => [EventType], optional("Only these."))
  types?: rows.EventType[] | null;

  @Field(() => String, optional("A cursor to begin after. By default, only new events are sent."))
  after?: string | null;
}

const edgeOf = (node: FeedEvent) => ({ cursor: node.cursor, node });

@Resolver()
export class EventOperations {
  @Query(
    () => EventConnection,
    doc("The events in reach, in the order of their commits. With no `after`, from the first."),
  )
  @Allow("READ_KEY", "READ_WORK")
  async events(
    @Ctx() { app: { db }, principal }: Context,
    @Arg("first", () => Int, defaulting(50, "How many to return, from 1 to 200.")) first: number,
    @Args(() => FeedArgs) { after, types }: FeedArgs,
  ) {
    checkPageSize(first);
    const from = positionOf(after ?? "0");
    const latest = await latestPosition(db, principal.tenantId);
    const { events, hasMore, end } = await readEvents(db, eventsFor(principal, types), from, first);
    return {
      nodes: events,
      edges: events.map(edgeOf),
      pageInfo: { hasNextPage: hasMore, endCursor: String(end) },
      latestCursor: String(latest),
      restoredAt: await restoredSince(db, principal.tenantId, from),
    };
  }

  @Subscription(() => EventEdge, {
    name: "events",
    description: "The same feed, as it grows. With no `after`, only what is still to come.",
    subscribe: async ({ args, context }: SubscribeResolverData<unknown, FeedArgs, Context>) => {
      const { app, principal } = context;
      const from =
        args.after == null
          ? await latestPosition(app.db, principal.tenantId)
          : positionOf(args.after);
      return watchEvents(context, eventsFor(principal, args.types), from);
    },
  })
  @Allow("READ_KEY", "READ_WORK")
  eventStream(@Root() event: FeedEvent, @Args(() => FeedArgs) _args: FeedArgs) {
    return edgeOf(event);
  }

  @Query(() => [Webhook], doc("The webhooks that this key has made."))
  @Allow("WEBHOOKS")
  webhooks(@Ctx() { app, principal }: Context) {
    return app.db.webhook.findMany({ where: webhooksOf(principal), orderBy: { id: "asc" } });
  }

  @Mutation(() => NewWebhook, {
    ...doc("Has this key's events posted to a URL, for as long as the key lasts."),
    ...costing(50_000),
  })
  @Allow("WEBHOOKS")
  createWebhook(
    @Ctx() { app, principal }: Context,
    @Arg("input", () => WebhookInput, doc("The webhook.")) input: WebhookInput,
  ) {
    return createWebhook(app, principal, input);
  }

  @Mutation(() => Webhook, doc("Has a webhook that is retrying or stopped try again now."))
  @Allow("WEBHOOKS")
  resumeWebhook(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("The webhook.")) id: string,
    @Arg("after", () => String, optional("A cursor to go on from, to skip or to repeat events."))
    after: string | null | undefined,
  ) {
    return resumeWebhook(app, principal, id, after);
  }

  @Mutation(() => ID, doc("Deletes a webhook with its log, and returns its id."))
  @Allow("WEBHOOKS")
  async deleteWebhook(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("The webhook.")) id: string,
  ) {
    await deleteWebhook(app, principal, id);
    return id;
  }
}
