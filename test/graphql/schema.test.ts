import { readFileSync } from "node:fs";
import {
  buildSchema,
  findBreakingChanges,
  graphql,
  isEnumType,
  isObjectType,
  isScalarType,
  lexicographicSortSchema,
  printSchema,
} from "graphql";
import { expect, test } from "vitest";
import { PERMISSIONS } from "../../src/access/permissions.js";
import { ResultBudget } from "../../src/graphql/result-budget.js";
import { enforceRules, ruleOf } from "../../src/graphql/rules.js";
import { schema } from "../../src/graphql/schema.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const types = Object.values(schema.getTypeMap()).filter(
  (type) => !type.name.startsWith("__") && !isScalarType(type),
);
const membersOf = (type) => (isEnumType(type) ? type.getValues() : Object.values(type.getFields()));

test("schema.graphql is up to date (`npm run schema` rewrites it)", () => {
  expect(read("../../schema.graphql").trim()).toBe(printSchema(lexicographicSortSchema(schema)));
});

test("nothing breaks a program written against the released schema", () => {
  expect(findBreakingChanges(buildSchema(read("released.graphql")), schema)).toEqual([]);
});

test("every field has an access rule", () => {
  const without = types.filter(isObjectType).flatMap((type) =>
    membersOf(type)
      .filter((field) => !ruleOf(type, field))
      .map((field) => `${type.name}.${field.name}`),
  );
  expect(without).toEqual([]);
});

test("a field with no rule is refused, even to a caller with every permission", async () => {
  const principal = { permissions: new Set(Object.keys(PERMISSIONS)) };
  const { errors } = await graphql({
    schema: enforceRules(buildSchema("type Query { forgotten: String }")),
    source: "{ forgotten }",
    rootValue: { forgotten: "secret" },
    contextValue: { principal, budget: new ResultBudget(principal), below: new Map() },
  });
  expect(errors[0].originalError).toMatchObject({ code: "FORBIDDEN" });
});

test("every type, field, argument and enum value is described", () => {
  const described = types.flatMap((type) => [
    [type.name, type],
    ...membersOf(type).flatMap((member) =>
      [member, ...(member.args ?? [])].map((each) => [`${type.name}.${each.name}`, each]),
    ),
  ]);
  expect(described.filter(([, { description }]) => !description).map(([name]) => name)).toEqual([]);
});
