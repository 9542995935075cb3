import {
  defaultFieldResolver,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLObjectType,
  type GraphQLSchema,
  isNullableType,
  isObjectType,
  type ResponsePath,
} from "graphql";
import { Extensions } from "type-graphql";
import { type Permission, PERMISSIONS } from "../access/permissions.js";
import { AppError } from "../runtime/errors.js";
import { checkStorable } from "../runtime/input.js";
import type { Context } from "./context.js";
import { costOfOneCall } from "./query-limits.js";

const SIZE_OF_AN_ERROR = 200;

type Resolver = GraphQLFieldResolver<unknown, Context, Record<string, unknown>>;

/**
 * Opens a field to callers with any one of these permissions. On a type, it is the rule for each
 * field that has none of its own. Which rows a caller reaches is decided in access/reach.ts.
 */
export function Allow(...permissions: [Permission, ...Permission[]]) {
  return Extensions({ allow: permissions });
}

/** For a batch whose resolver checks each text itself, so that a bad one fails alone. */
export function ChecksOwnText(argument: string) {
  return Extensions({ checksOwnText: argument });
}

export function ruleOf(
  type: GraphQLObjectType,
  field: Pick<GraphQLField<unknown, Context>, "extensions">,
) {
  return (field.extensions.allow ?? type.extensions.allow) as Permission[] | undefined;
}

/** Puts each field behind its rule, and within the request's budget. A field that has none is open to nobody. */
export function enforceRules(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || type.name.startsWith("__")) continue;
    for (const field of Object.values(type.getFields())) {
      const allowed = ruleOf(type, field) ?? [];
      const cost = costOfOneCall(field);
      const beginsEvent = type === schema.getSubscriptionType();
      const guarded =
        (resolve: Resolver): Resolver =>
        (root, args, ofRequest, info) => {
          const context = contextAt(info.path, ofRequest);
          const { budget } = context;
          if (beginsEvent) budget.reset();
          // The result is thrown away by now, and a null ends a field sooner than an error does.
          if (budget.isSpent && isNullableType(field.type)) return null;
          budget.enter(cost);
          if (!allowed.some((permission) => context.principal.permissions.has(permission))) {
            budget.spend(SIZE_OF_AN_ERROR);
            throw forbidden(`${type.name}.${field.name}`, allowed);
          }
          for (const { name } of field.args) {
            if (name !== field.extensions.checksOwnText) checkStrings(args[name], name);
          }
          const value = resolve(root, args, context, info);
          return isPromiseLike(value)
            ? value.then((settled) => budget.take(settled, info))
            : budget.take(value, info);
        };
      field.resolve = guarded(field.resolve ?? defaultFieldResolver);
      field.subscribe &&= guarded(field.subscribe);
    }
  }
  return schema;
}

function contextAt(path: ResponsePath, context: Context): Context {
  if (context.below.size === 0) return context;
  return path.prev ? contextAt(path.prev, context) : (context.below.get(path) ?? context);
}

/** Prisma's promises are not `Promise`s. */
function isPromiseLike(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === "function";
}

function forbidden(field: string, allowed: Permission[]): AppError {
  const needs = allowed.map((name) => `${name} (${PERMISSIONS[name].toLowerCase()})`).join(" or ");
  return new AppError("FORBIDDEN", `${field} needs the permission ${needs}.`);
}

function checkStrings(value: unknown, path: string): void {
  if (typeof value === "string") checkStorable(value, path);
  else if (typeof value === "object" && value !== null) {
    for (const [key, inner] of Object.entries(value)) checkStrings(inner, `${path}.${key}`);
  }
}
