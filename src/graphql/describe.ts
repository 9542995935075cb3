// Options for type-graphql's decorators. Every type, field and argument has a description.
import "reflect-metadata";
import type { ComplexityEstimator } from "graphql-query-complexity";

export function doc(description: string) {
  return { description };
}

export function optional(description: string) {
  return { description, nullable: true };
}

export function defaulting(defaultValue: unknown, description: string) {
  return { description, defaultValue };
}

/** For a field that does much more work than reading a row. See query-limits.ts. */
export function costing(cost: number) {
  const complexity: ComplexityEstimator = ({ args, childComplexity }) =>
    cost + childComplexity * Math.max(1, Number(args.first ?? 1));
  return { complexity };
}
