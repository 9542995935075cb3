import type { Course, Role, Tool } from "../records.js";
import type { Site } from "../site.js";
import { html } from "./html.js";
import type { Html } from "./html.js";
import { layout, teaches } from "./layout.js";
import type { View } from "./layout.js";
import { coursePath, launchPath } from "./paths.js";

const ROLE_NAMES: Record<Role, string> = {
  instructor: "Teaches the course",
  assistant: "Assists the teacher",
  learner: "Takes the course",
  observer: "Observes a student",
  testStudent: "Previews the course",
};

export function homePage(site: Site): Html {
  const people = (course: Course) =>
    [...course.members.values()].map(
      ({ user, role }) =>
        html`<li>
          <a href="${coursePath(course, user)}">${user.name}</a><small>${ROLE_NAMES[role]}</small>
        </li>`,
    );
  const courses = [...site.courses.values()].map(
    (course) =>
      html`<h2>${course.title}</h2>
        <ul>
          ${people(course)}
        </ul>`,
  );
  const body = html`<p>There are no passwords here, and each tab can be a different person.</p>
    ${courses}
    <p><a href="/admin">Site administration</a></p>`;
  return layout(site, "Choose who to be", body);
}

function postButton(action: string, label: string): Html {
  return html`<form method="post" action="${action}"><button>${label}</button></form>`;
}

export function adminPage(site: Site): Html {
  const state = (tool: Tool) =>
    tool.enabled ? html`<small>Active</small>` : postButton(`/admin/tools/${tool.id}`, "Activate");
  const body = html`<ul>
      ${site.tools.map((tool) => html`<li>${tool.name} ${state(tool)}</li>`)}
    </ul>
    <form method="post" action="/admin/register">
      <label>Registration link <input type="url" name="link" required /></label>
      <button>Register</button>
    </form>
    <p><a href="/">Back to the courses</a></p>`;
  return layout(site, "External tools", body);
}

export function registrationPage(site: Site, toolUrl: string): Html {
  const body = html`<script>
      addEventListener("message", ({ data }) => {
        if (data?.subject === "org.imsglobal.lti.close") location.replace("/admin");
      });
    </script>
    <iframe name="tool" title="Registration" src="${toolUrl}"></iframe>`;
  return layout(site, "Register a tool", body);
}

export function coursePage(view: View): Html {
  const { site, course, user } = view;
  const activities = course.activities
    .filter(({ published }) => published || teaches(view))
    .map((activity) => {
      const publish = coursePath(course, user, `/activities/${activity.id}/publish`);
      return html`<li>
        <a href="${launchPath({ user, activity })}">${activity.title}</a>
        ${!activity.published && postButton(publish, "Publish")}
      </li>`;
    });
  const additions = site.tools
    .filter((tool) => tool.enabled && tool.deepLinkingUrl && teaches(view))
    .map(
      (tool) =>
        html`<p><a href="${launchPath({ user, course, tool })}">Add activity: ${tool.name}</a></p>`,
    );
  const body = html`<ul>
      ${activities}
    </ul>
    ${additions}`;
  return layout(site, course.title, body, view);
}
