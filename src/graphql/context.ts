import type { ResponsePath } from "graphql";
import type { Principal } from "../access/principal.js";
import type { WithEngine } from "../engine/engine.js";
import type { Runtime } from "../runtime/runtime.js";
import { createLoaders, type Loaders } from "./loaders.js";
import { ResultBudget } from "./result-budget.js";

/** What every resolver of one request is given. */
export interface Context {
  app: Runtime & WithEngine;
  principal: Principal;
  load: Loaders;
  budget: ResultBudget;
  /** A root field may have everything below it resolved for someone else, as a preview does. */
  below: Map<ResponsePath, Context>;
  /** Present for a subscription, which outlasts the check that was made when it opened. */
  stream?: { closed: AbortSignal; stillAllowed(): Promise<boolean> };
}

export function createContext(app: Runtime & WithEngine, principal: Principal): Context {
  const load = createLoaders(app, principal);
  return { app, principal, load, budget: new ResultBudget(principal), below: new Map() };
}
