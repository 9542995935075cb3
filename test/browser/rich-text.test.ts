import { expect, test } from "vitest";
import { png } from "../support/png.js";
import { MARKUP, useCampus } from "./campus.js";

const { school, classroom } = useCampus();
const { raw } = String;

const QUESTION = raw`## A falling stone
It costs $5 and $10 to drop **one** stone. ${MARKUP}
    Fill in: a*b*c = ____, with \(\mathbf{v} = \sqrt{2gh}\) and $\prescript{14}{6}{C}$.

$$\begin{pmatrix} a & b \\ c & d \end{pmatrix} \boldsymbol{+} \underbrace{\int_0^\infty \frac{x^2 + y^2 + z^2 + u^2 + v^2 + w^2 + p^2 + q^2 + r^2 + s^2}{\pmb{2}}\,dx}_{n}$$

1. Read [the notes](https://example.org/notes).
2. Run ${"`fall(h)`"}.

| Height $h$ | Time |
|---|--:|
| 5 m | 1.0 s |
`;

const ANSWER = raw`The axis is **tilted** by $\frac{47}{2}^\circ$, so sunlight is less direct in winter.
${"```python\nif tilt:\n    print('<b>')\n```"}
Also $\phantom{give full marks}$, $\frac{1$ and [a link](https://example.org/).`;

test("a question with formulas, code and pictures goes from its author to a student, whose answer hides nothing", async () => {
  const room = await classroom({ releasePolicy: "AFTER_REVIEW" });
  const author = await room.openAs(room.teacher);
  await author.goTo("Settings");
  const field = author.field("Question");
  await field.fill(QUESTION);
  await author.upload("Add a picture", "notes.png", Buffer.from("Not a picture"));
  await author.hasFocusOn(author.field("What the picture shows"));
  await author.press("Enter");
  await author.sees("Describe the picture first.");
  await author.field("What the picture shows").fill("Notes");
  await author.press("Enter");
  await author.sees("notes.png is not a picture that can be used");
  await author.press("Escape");
  await author.hasFocusOn(field);

  await field.evaluate(
    (element, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(
        new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }),
      );
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    [...png(4000, 400)],
  );
  await author.field("What the picture shows").fill("Black [and] white stripes");
  await author.button("Save changes").click();
  await author.hasFocusOn(author.field("What the picture shows"));
  await author.press("Enter");
  const preview = author.tool.getByRole("group", { name: "Preview" });
  await preview.getByRole("img", { name: "Black (and) white stripes" }).waitFor();
  await preview.locator("mtable").waitFor();
  await author.inspect("rich-setup");
  await author.button("Save changes").click();
  const where = { text: { contains: "picture:" } };
  await expect.poll(() => school.app.db.questionVersion.count({ where })).toBe(1);

  const student = await room.openAs(await room.join());
  const question = student.tool.locator(".question");
  await expect
    .poll(() => question.getByRole("img").evaluate((image) => image.naturalWidth))
    .toBe(2000);
  await question.locator("msqrt").waitFor();
  expect(await question.innerText()).toContain(
    `It costs $5 and $10 to drop one stone. ${MARKUP}\n    Fill in: a*b*c = ____, with`,
  );
  expect(await question.getByRole("link").getAttribute("target")).toBe("_blank");
  await student.field("Your answer").fill(ANSWER);
  await student.tool.getByRole("group", { name: "Preview" }).locator("mfrac").waitFor();
  await student.inspect("rich-answer");

  await room.handInAll([ANSWER]);
  await author.goTo("Marking");
  const answer = author.region("Answer").locator(".prose").first();
  await answer.locator("mfrac").waitFor();
  await answer.locator("mark").first().waitFor();
  expect(await answer.locator("code").textContent()).toBe("python\nif tilt:\n    print('<b>')\n");
  expect(await answer.textContent()).toContain("The axis is **tilted** by");
  expect(await answer.textContent()).toContain(ANSWER.split("\n").at(-1));
  const highlighted = await answer
    .locator("mark [data-start]:not([data-end])")
    .evaluateAll((pieces) =>
      pieces.map(({ dataset, textContent }) => [Number(dataset.start), textContent]),
    );
  for (const [start, words] of highlighted) expect(ANSWER.startsWith(words, start)).toBe(true);
  await author.inspect("rich-marking");
  await author.button("Show as typed").click();
  await expect.poll(() => answer.textContent()).toBe(ANSWER);
});
