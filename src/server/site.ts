import express, { type Express, type Router } from "express";
import type { App } from "../app.js";
import { monitoringRouter } from "./monitoring.js";
import { SECURITY_HEADERS } from "./pages.js";
import { logRequests, notFound, reportFailures } from "./requests.js";

/** Health, metrics and the given routes, each logged and sent with the security headers. */
export function createSite(app: App, ...routers: Router[]): Express {
  return express()
    .disable("x-powered-by")
    .disable("etag")
    .use(logRequests(app), (_request, response, next) => {
      response.set(SECURITY_HEADERS);
      next();
    })
    .use(monitoringRouter(app), ...routers, notFound)
    .use(reportFailures(app));
}
