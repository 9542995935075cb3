import { timingSafeEqual } from "node:crypto";
import { Router } from "express";
import { z } from "zod";
import { CONSENT_PATH } from "../activities/connection.js";
import { takeConsent } from "../activities/consent.js";
import { NOTICE_PATH, noticeKey } from "../activities/schedule.js";
import { AppError } from "../runtime/errors.js";
import { handle } from "../runtime/requests.js";
import type { Needs } from "../runtime/runtime.js";
import { html, sendPage } from "./lti/pages/page.js";

const consented = z.object({ state: z.string(), code: z.string() });
const notice = z.object({ key: z.string().regex(/^[\da-f]{64}$/) });

const REFUSALS: Record<string, string> = {
  access_denied: "You did not give permission, so nothing has changed.",
  invalid_scope: "Comarker's API key lacks a scope. Ask your Canvas administrator to correct it.",
  unauthorized_client: "Comarker's API key is off. Ask your Canvas administrator to switch it on.",
};

/** Where Canvas sends a teacher back to, and where Moodle's plugin tells of new work. */
export function courseworkRouter(app: Needs<"db" | "jobs" | "lms" | "settings" | "now">): Router {
  return Router()
    .get(
      CONSENT_PATH,
      handle(async ({ query }, response) => {
        try {
          const given = consented.safeParse(query).data;
          const reason = Object.entries(REFUSALS).find(([error]) => error === query.error)?.[1];
          if (!given) throw new AppError("FORBIDDEN", reason ?? "Canvas gave no permission.");
          await takeConsent(app, given);
          const body = html`<p>Close this window, and go on in your course.</p>`;
          sendPage(response, { title: "Comarker is connected to Canvas", body });
        } catch (error) {
          if (!(error instanceof AppError)) throw error;
          const body = html`<p>${error.message}</p>`;
          sendPage(response.status(403), { title: "Comarker is not connected", body });
        }
      }),
    )
    .post(
      `${NOTICE_PATH}/:assignmentId`,
      handle(async ({ params: { assignmentId = "" }, query }, response, next) => {
        const key = notice.safeParse(query).data?.key;
        if (!key || !timingSafeEqual(Buffer.from(key), Buffer.from(noticeKey(app, assignmentId)))) {
          next();
          return;
        }
        const isHere = (await app.db.activity.count({ where: { assignmentId } })) > 0;
        if (isHere) await app.jobs.enqueue(app.db, "activity", { assignmentId });
        response.status(isHere ? 202 : 410).end();
      }),
    );
}
