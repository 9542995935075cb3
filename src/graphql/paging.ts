import { ArgsType, type ClassType, Field, Int, ObjectType } from "type-graphql";
import { AppError } from "../runtime/errors.js";
import { checkLimit } from "../runtime/limits.js";
import { defaulting, doc, optional } from "./describe.js";
import { Allow } from "./rules.js";
import { Order } from "./types/enums.js";

@ArgsType()
export class PageArgs {
  @Field(() => Int, defaulting(50, "How many to return, from 1 to 200."))
  first!: number;

  @Field(() => String, optional("The `endCursor` of the page before."))
  after?: string | null;

  @Field(() => Order, defaulting("OLDEST_FIRST", "The order, by time of creation."))
  order!: (typeof Order)[string];
}

@ObjectType(doc("Where a page ends."))
@Allow("VIEW")
export class PageInfo {
  @Field(() => Boolean, doc("Whether more follow."))
  hasNextPage!: boolean;

  @Field(() => String, optional("Pass it as `after` to get the next page."))
  endCursor!: string | null;
}

export interface Page<Row> {
  nodes: Row[];
  edges: { cursor: string; node: Row }[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  count(): Promise<number>;
}

/** The connection type for lists of `name`. */
export function connectionOf(name: string, nodeType: () => ClassType): ClassType {
  @ObjectType(`${name}Edge`, doc(`One ${name} in a page.`))
  @Allow("VIEW")
  class Edge {
    @Field(() => String, doc("Pass it as `after` to go on from here."))
    cursor!: string;

    @Field(nodeType, doc("The item."))
    node!: unknown;
  }

  @ObjectType(`${name}Connection`, doc(`A page of ${name} items.`))
  @Allow("VIEW")
  class Connection {
    @Field(() => [nodeType()], doc("The items."))
    nodes!: unknown[];

    @Field(() => [Edge], doc("The items, each with its cursor."))
    edges!: Edge[];

    @Field(() => PageInfo, doc("Where the page ends."))
    pageInfo!: PageInfo;

    @Field(() => Int, doc("How many match, on all pages."))
    totalCount(this: Page<unknown>): Promise<number> {
      return this.count();
    }
  }
  return Connection;
}

interface Table<Where> {
  findMany(query: {
    where: { AND: [Where, { id?: { gt?: string; lt?: string } }] };
    orderBy: { id: "asc" | "desc" };
    take: number;
  }): Promise<{ id: string }[]>;
  count(query: { where: Where }): Promise<number>;
}

export function checkPageSize(first: number): void {
  if (first < 1) throw new AppError("INVALID_INPUT", "`first` must be 1 or more.");
  checkLimit("pageSize", first, "items in a page");
}

/** Ids rise with time, so an id is a cursor that holds while rows come and go. */
export async function page<Where>(
  table: NoInfer<Table<Where>>,
  where: Where,
  { first, after, order }: PageArgs,
): Promise<Page<{ id: string }>> {
  checkPageSize(first);
  const rising = order === "OLDEST_FIRST";
  const beyond = after == null ? {} : { id: rising ? { gt: after } : { lt: after } };
  const rows = await table.findMany({
    where: { AND: [where, beyond] },
    orderBy: { id: rising ? "asc" : "desc" },
    take: first + 1,
  });
  const nodes = rows.slice(0, first);
  return {
    nodes,
    edges: nodes.map((node) => ({ cursor: node.id, node })),
    pageInfo: { hasNextPage: rows.length > first, endCursor: nodes.at(-1)?.id ?? null },
    count: () => table.count({ where }),
  };
}

export function mapPage<From, To>(from: Page<From>, convert: (node: From) => To): Page<To> {
  const edges = from.edges.map(({ cursor, node }) => ({ cursor, node: convert(node) }));
  return { ...from, edges, nodes: edges.map(({ node }) => node) };
}
