import type { Principal } from "../access/principal.js";
import type { App } from "../app.js";
import { createLoaders, type Loaders } from "./loaders.js";

/** What every resolver of one request is given. */
export interface Context {
  app: App;
  principal: Principal;
  load: Loaders;
  /** Present for a subscription, which outlasts the check that was made when it opened. */
  stream?: { closed: AbortSignal; stillAllowed(): Promise<boolean> };
}

export function createContext(app: App, principal: Principal): Context {
  return { app, principal, load: createLoaders(app) };
}
