import { createMethodMiddlewareDecorator } from "type-graphql";
import { marksBlind } from "../access/sight.js";
import type { Context } from "./context.js";

type Row = { id: string };

/** Whether the caller is to mark this answer a second time, and so must not see what it was given. */
export async function isBlindTo(answer: Row, { load, principal }: Context): Promise<boolean> {
  if ("forSecondMark" in answer) return true;
  return marksBlind(principal) && (await load.awaitingSecondMark(answer.id)) !== null;
}

/** For a field of an answer that would tell a second marker what it was given. */
export function HiddenFromSecondMarker(instead: null | never[]) {
  return createMethodMiddlewareDecorator<Context>(async ({ root, context }, next) =>
    (await isBlindTo(root as Row, context)) ? instead : (next() as Promise<unknown>),
  );
}

/** The same for a field of a submission, while any of its answers awaits a second mark. */
export function HiddenFromSecondMarkers(instead: null | never[]) {
  return createMethodMiddlewareDecorator<Context>(
    async ({ root, context: { load, principal } }, next) => {
      const awaiting = marksBlind(principal)
        ? await load.awaitingSecondMarks((root as Row).id)
        : [];
      return awaiting.length > 0 ? instead : (next() as Promise<unknown>);
    },
  );
}
