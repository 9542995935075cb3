import type { Column, User } from "../records.js";
import { html } from "./html.js";
import type { Html } from "./html.js";
import { layout, teaches } from "./layout.js";
import type { View } from "./layout.js";
import { coursePath, launchPath } from "./paths.js";

/** Shows `content`, and replaces it whenever `source` changes, unless a person is typing in it. */
export function liveRegion(source: string, content: Html): Html {
  return html`<div id="live" data-source="${source}" aria-live="polite">${content}</div>
    <script>
      const region = document.getElementById("live");
      let shown = region.innerHTML;
      setInterval(async () => {
        const response = await fetch(region.dataset.source).catch(() => undefined);
        const latest = response?.ok ? await response.text() : shown;
        if (latest === shown || region.querySelector("details[open]")) return;
        region.innerHTML = shown = latest;
      }, 1000);
    </script>`;
}

export function scoreText(column: Column, student: User): string {
  const cell = column.cells.get(student.id);
  if (cell?.score != null) return `${Number(cell.score.toFixed(2))} / ${column.scoreMaximum}`;
  return cell?.progress?.startsWith("Pending") ? "Submitted, not graded yet" : "No grade";
}

function teacherActions({ site, course, user }: View, { activity }: Column, student: User) {
  if (!activity?.column) return undefined;
  const cell = site.grade(activity, student);
  const reviewable =
    site.dialect.name === "moodle"
      ? activity.column.submissionReview && cell.progress
      : cell.attempts.at(-1)?.url;
  const edit = `${coursePath(course, user, `/activities/${activity.id}/grade`)}&student=${student.id}`;
  return html`${reviewable && html`<a href="${launchPath({ user, activity, student })}">Review</a>`}
    <details>
      <summary>Edit</summary>
      <form method="post" action="${edit}">
        <input type="number" name="score" min="0" step="any" aria-label="${student.name}'s grade" />
        <button>Save</button>
      </form>
    </details>`;
}

function gradeCell(view: View, column: Column, student: User): Html {
  const cell = column.cells.get(student.id);
  const notes = [cell?.late && "Late", cell?.overridden && "Edited by a teacher"];
  return html`<td>
    <strong>${scoreText(column, student)}</strong>
    ${[...notes, cell?.comments.at(-1)].map((note) => note && html`<small>${note}</small>`)}
    ${teaches(view) && teacherActions(view, column, student)}
  </td>`;
}

export function gradebookTable(view: View): Html {
  const { columns, members } = view.course;
  const rows = [...members.values()]
    .filter(({ user, role }) => role === "learner" && (teaches(view) || user === view.user))
    .map(
      ({ user }) =>
        html`<tr>
          <th scope="row">${user.name}</th>
          ${columns.map((column) => gradeCell(view, column, user))}
        </tr>`,
    );
  return html`<table>
    <thead>
      <tr>
        <th scope="col">Student</th>
        ${columns.map(({ label }) => html`<th scope="col">${label}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;
}

export function gradebookPage(view: View): Html {
  const source = coursePath(view.course, view.user, "/gradebook/table");
  return layout(view.site, "Gradebook", liveRegion(source, gradebookTable(view)), view);
}
