import { STORAGE_FRAME } from "../launches.js";
import type { FormPost } from "../launches.js";
import type { Activity } from "../records.js";
import { liveRegion, scoreText } from "./gradebook-page.js";
import { html } from "./html.js";
import type { Html } from "./html.js";
import { layout } from "./layout.js";
import type { View } from "./layout.js";
import { coursePath } from "./paths.js";

export const STORAGE_PATH = `/${STORAGE_FRAME}`;

function hiddenForm({ action, fields }: FormPost, target: string): Html {
  const inputs = Object.entries(fields).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}" />`,
  );
  return html`<form id="launch" method="post" action="${action}" target="${target}">
    ${inputs}
  </form>`;
}

/** The answers of Canvas's course page (LTI Client Side postMessages 0.1). Moodle gives none. */
const canvasMessages = html`<script>
  addEventListener("message", ({ data, source, origin }) => {
    const { subject, message_id, height } = typeof data === "string" ? JSON.parse(data) : data;
    if (subject === "lti.frameResize") {
      document.querySelector("iframe[name=tool]").style.height = parseInt(height) + 2 + "px";
    }
    if (subject === "lti.capabilities") {
      const frame = "${STORAGE_FRAME}";
      const supported_messages = [
        { subject: "lti.capabilities" },
        { subject: "lti.frameResize" },
        { subject: "lti.put_data", frame },
        { subject: "lti.get_data", frame },
      ];
      source.postMessage(
        { subject: subject + ".response", message_id, supported_messages },
        origin,
      );
    }
  });
</script>`;

/** LTI postMessage Storage 0.1. Each origin sees only what it stored, and only in this tab. */
export const storagePage = html`<!doctype html>
  <title>Platform storage</title>
  <script>
    addEventListener("message", ({ data, source, origin }) => {
      const { subject, message_id, key } = data;
      if (subject !== "lti.put_data" && subject !== "lti.get_data") return;
      const reply = { subject: subject + ".response", message_id, key };
      const slot = origin + " " + key;
      if (!key || !message_id) reply.error = { code: "bad_request" };
      else if (subject === "lti.get_data") reply.value = sessionStorage.getItem(slot);
      else if (!data.value) sessionStorage.removeItem(slot);
      else sessionStorage.setItem(slot, (reply.value = data.value));
      source.postMessage(reply, origin);
    });
  </script>`;

export function launchPage(view: View, login: FormPost, activity?: Activity): Html {
  const { site, course, user } = view;
  const storageUrl = new URL(STORAGE_PATH, site.endpoints.authorization).href;
  const storage =
    site.dialect.name === "canvas" &&
    html`${canvasMessages}<iframe name="${STORAGE_FRAME}" src="${storageUrl}" hidden></iframe>`;
  const grade =
    activity?.column &&
    course.members.get(user.id)?.role === "learner" &&
    liveRegion(
      coursePath(course, user, `/activities/${activity.id}/grade`),
      ownGrade(view, activity),
    );
  const body = html`${grade} ${storage} ${hiddenForm(login, "tool")}
    <iframe name="tool" title="External tool" allowfullscreen></iframe>
    <script>
      addEventListener("load", () => document.forms.launch.submit());
    </script>`;
  return layout(site, activity?.title ?? "Add an activity", body, view);
}

export function ownGrade({ user }: View, { column }: Activity): Html {
  return html`<p>In the gradebook: <strong>${column && scoreText(column, user)}</strong></p>`;
}

export function authorizationPage(form: FormPost): Html {
  return html`<!doctype html>
    <title>Launching</title>
    ${hiddenForm(form, "_self")}
    <script>
      document.forms.launch.submit();
    </script>`;
}

export function selectionAcceptedPage({ course, user }: View): Html {
  return html`<!doctype html>
    <title>Activity added</title>
    <a href="${coursePath(course, user)}" target="_top">Back to the course</a>
    <script>
      top.location.replace(document.links[0].href);
    </script>`;
}
