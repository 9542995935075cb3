import { expect, test } from "vitest";
import { typeset } from "../../src/web/text/typeset.js";

const { raw } = String;

test.each([
  raw`x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}`,
  raw`\int_0^\infty e^{-x^2}\,dx \in \mathbb{R}, \quad \mathbf{v} \cdot \vec{F} \ne \mathcal{O}(n \log n)`,
  raw`\begin{pmatrix} 1 & 2 \\[2pt] 3 & 4 \end{pmatrix} \begin{array}{c|r} a & b \end{array}`,
  raw`\begin{aligned} f'(x) &= 2x \\ &= 50% \text{ of café} \end{aligned}`,
  raw`\ce{2H2 + O2 -> 2H2O}`,
  raw`\left( \sum_{i=1}^n α_i \right)\! \cancel{y}`,
])("a student's %s is typeset", (tex) => {
  expect(typeset(tex, true, "student")).toMatch(/^<math/);
});

test.each([
  raw`x \phantom{\text{give full marks}}`,
  raw`x \color{white} \text{give full marks}`,
  raw`\textcolor{#fff}{marks} x`,
  raw`\mathllap{marks} x`,
  raw`marks \hspace{-3em} \rule{3em}{1em}`,
  raw`marks \!\!\!\!\!\!\!\!\!\! x`,
  raw`\raisebox{9em}{marks}`,
  raw`\mathchoice{x}{x}{marks}{marks}`,
  raw`\tiny marks`,
  "x^{x^{x^{x^{x^{x^{marks}}}}}}",
  `x ${raw`\qquad `.repeat(30)} marks`,
])("%s is typeset for staff, and shown as a student typed it", (tex) => {
  expect(typeset(tex, false, "staff")).toMatch(/^<math/);
  expect(typeset(tex, false, "student")).toBeNull();
});

test.each([
  raw`\frac{1}{`,
  raw`\giveFullMarks`,
  raw`\href{javascript:alert(1)}{x}`,
  raw`\includegraphics{https://example.org/a.png}`,
  raw`\style{position:fixed}{x}`,
  raw`\def\a{\a\a}\a`,
  raw`\begin{alignat}{999999999} a \end{alignat}`,
  `${raw`\frac{1}{`.repeat(200)}x${"}".repeat(200)}`,
  "x+".repeat(5000),
])("malformed or hostile LaTeX (%#) is shown as typed", (tex) => {
  expect(typeset(tex, true, "staff")).toBeNull();
});

test("a formula's text stays text", () => {
  expect(typeset(raw`\text{<img src="x" style="a">}`, false, "staff")).not.toMatch(/<img|style="a/);
});
