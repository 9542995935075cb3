import escapeHtml from "escape-html";
import type { ConfusionMatrix, Evaluation } from "../../models/evaluation/index.js";
import type { ModelInfo } from "../../models/index.js";
import { calibrationPlot, distributionPlot } from "./evaluate-plots.js";
import { CONFUSION_TITLE, type Section, summarySections } from "./evaluate-summary.js";

const STYLE = `
  body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #1c2430; font: 16px/1.5 system-ui, sans-serif }
  main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 0.5rem 3rem }
  section { overflow-x: auto }
  .wide { grid-column: 1 / -1 }
  h1 { margin-bottom: 0; font-size: 1.6rem; overflow-wrap: anywhere }
  h2 { font-size: 1.1rem }
  p { color: #505b6b }
  table { width: 100%; border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums }
  th, td { padding: 0.3rem 0.5rem 0.3rem 0; border-bottom: 1px solid #dde2e8; text-align: left }
  tbody th { font-weight: 400 }
  .matrix { width: auto }
  .matrix th, .matrix td { min-width: 1.6em; padding: 0.5rem; border: 1px solid white; text-align: center; font-weight: 400 }
  .matrix .agreed { font-weight: 700; outline: 1px solid #1c2430; outline-offset: -2px }
  svg text { fill: #505b6b; font-size: 12px }
  .grid { stroke: #dde2e8 }
  .diagonal { stroke: #505b6b; stroke-dasharray: 4 }
  .person { fill: #c3cad4 }
  .model { fill: #1f5fbf }`;

/** One HTML page that needs no other file, and holds no student's text. */
export function reportPage(title: string, info: ModelInfo, evaluation: Evaluation): string {
  const { min, max, step } = info.question.scale;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeHtml(title)}</title>
<style>${STYLE}</style>
<h1>${escapeHtml(title)}</h1>
<p>Comarker's ${escapeHtml(info.scorer)} scorer, trained on ${info.markCount} marks. The scale is ${min} to ${max} by ${step}.</p>
<main>
<section>
  <h2>Scores given</h2>
  ${distributionPlot(evaluation.confusion)}
  <p>At each score, the light bar is the person and the dark bar the model.</p>
</section>
<section>
  <h2>Confidence against real agreement</h2>
  ${calibrationPlot(evaluation.calibration)}
  <p>Larger dots hold more answers. Below the line, the model is too sure.</p>
</section>
${summarySections(evaluation).map(sectionHtml).join("\n")}
${confusionHtml(evaluation.confusion)}
</main>
</html>
`;
}

function sectionHtml({ title, headings, rows }: Section): string {
  const body = rows.map(
    ([name = "", ...values]) =>
      `<tr><th scope="row">${escapeHtml(name)}</th>${values.map((value) => `<td>${escapeHtml(value)}</td>`).join("")}</tr>`,
  );
  return `<section><h2>${escapeHtml(title)}</h2><table>
    ${headings ? headingRow(headings) : ""}<tbody>${body.join("")}</tbody></table></section>`;
}

function confusionHtml({ scores, counts }: ConfusionMatrix): string {
  const largest = Math.max(...counts.map((row) => Math.max(...row)));
  const body = counts.map((row, human) => {
    const cells = row.map((count, model) => {
      const shade = `background: rgb(31 95 191 / ${(0.55 * Math.sqrt(count / largest)).toFixed(2)})`;
      return `<td style="${shade}"${human === model ? ' class="agreed"' : ""}>${count}</td>`;
    });
    return `<tr><th scope="row">${String(scores[human])}</th>${cells.join("")}</tr>`;
  });
  return `<section${scores.length > 8 ? ' class="wide"' : ""}><h2>${CONFUSION_TITLE}</h2><table class="matrix">
    ${headingRow(["Mark", ...scores.map(String)])}<tbody>${body.join("")}</tbody></table></section>`;
}

function headingRow(headings: string[]): string {
  return `<thead><tr>${headings.map((heading) => `<th scope="col">${escapeHtml(heading)}</th>`).join("")}</tr></thead>`;
}
