// A query's text does not say how long its lists are, so its result is also measured as it is made.
import {
  type FormattedExecutionResult,
  type GraphQLError,
  type GraphQLFormattedError,
  type GraphQLResolveInfo,
  Kind,
  locatedError,
  type SelectionSetNode,
} from "graphql";
import type { Principal } from "../access/principal.js";
import { limitExceeded, LIMITS } from "../runtime/limits.js";

/** What counts as much as one plain value. */
const CHARACTERS_IN_A_VALUE = 50;
/** A field with fields of its own is often read from the database. */
const OBJECT_FIELD = 10;

function sizeOf(item: unknown, width: number): number {
  return typeof item === "string" ? item.length / CHARACTERS_IN_A_VALUE : width;
}

/** What one request, or one event of a subscription, may still spend. */
export class ResultBudget {
  private readonly limit: "resultSize" | "studentResultSize";
  private readonly costLimit: "resultCost" | "queryCost";
  private readonly widths = new WeakMap<SelectionSetNode, number>();
  private size = 0;
  private cost = 0;
  /** One error for every field that follows, since making each its own would take long. */
  private refusal?: GraphQLError;

  constructor({ permissions }: Principal) {
    const readsMuch = permissions.has("READ_KEY") || permissions.has("SCORE");
    this.limit = readsMuch ? "resultSize" : "studentResultSize";
    this.costLimit = readsMuch ? "resultCost" : "queryCost";
  }

  get isSpent(): boolean {
    return this.refusal !== undefined;
  }

  reset(): void {
    [this.size, this.cost] = [0, 0];
  }

  /** Before a field is resolved. `cost` is in the points of `queryCost`. */
  enter(cost: number): void {
    this.cost += cost;
    if (this.cost > LIMITS[this.costLimit])
      this.refuse(this.costLimit, "The query asks for too much work");
    if (this.refusal) throw this.refusal;
  }

  /** After it. The fields of its objects are paid for now, before any of them is begun. */
  take<Value>(value: Value, info: GraphQLResolveInfo): Value {
    if (value == null) return value;
    const width = info.fieldNodes[0]?.selectionSet ? this.widthOf(info) : 0;
    this.spend(
      Array.isArray(value)
        ? value.reduce<number>((sum, item) => sum + 1 + sizeOf(item, width), 0)
        : sizeOf(value, width),
    );
    return value;
  }

  /** For work that takes as long as so many plain values do. */
  spend(size: number): void {
    this.size += size;
    if (this.size > LIMITS[this.limit]) this.refuse(this.limit, "The result is too large");
    if (this.refusal) throw this.refusal;
  }

  /** What to send in place of a result that was cut short. */
  refusalAs(
    format: (error: unknown) => GraphQLFormattedError,
  ): FormattedExecutionResult | undefined {
    return this.refusal && { data: null, errors: [format(this.refusal)] };
  }

  private refuse(name: keyof typeof LIMITS, problem: string): void {
    this.refusal ??= locatedError(limitExceeded(name, problem), undefined, []);
  }

  private widthOf({ fieldNodes, fragments }: GraphQLResolveInfo): number {
    const count = (set: SelectionSetNode | undefined): number => {
      if (!set) return 0;
      // Fragments that each spread the next twice would otherwise be walked without end.
      const width =
        this.widths.get(set) ??
        set.selections.reduce((sum, selection) => {
          if (selection.kind === Kind.FIELD)
            return sum + (selection.selectionSet ? OBJECT_FIELD : 1);
          const inner =
            selection.kind === Kind.INLINE_FRAGMENT ? selection : fragments[selection.name.value];
          return sum + count(inner?.selectionSet);
        }, 0);
      this.widths.set(set, width);
      return width;
    };
    return fieldNodes.reduce((sum, { selectionSet }) => sum + count(selectionSet), 0);
  }
}
