import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../models/package-root.js";
import { launchBrowser } from "../support/browser.js";
import { follow, newPage, toolIn } from "./sandbox-pages.js";
import { shownGrade, submitAnswer } from "./tool-pages.js";

/** The demo makes a database, and reads a class's answers, before it prints its links. */
const TIMEOUT_MS = 400_000;

const ANSWER =
  "Earth's axis is tilted. As Earth goes round the Sun, our hemisphere leans towards it for " +
  "part of the year, so we get longer days and more direct sunlight.";

/** Starts the command that `npm run demo` ends with, and gives the links that it prints. */
async function startDemo(): Promise<string[]> {
  const demo = spawn(process.execPath, [packagePath("dist/src/cli/main.js"), "demo"], {
    env: { ...process.env, NODE_OPTIONS: undefined, PORT: undefined },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(demo, "exit");
  onTestFinished(async () => {
    demo.kill("SIGINT");
    expect(await exited).toEqual([0, null]);
  });
  const links: string[] = [];
  for await (const line of createInterface({ input: demo.stdout })) {
    links.push(...(line.match(/http\S+/) ?? []));
    if (links.length === 2) return links;
  }
  throw new Error("The demo ended without printing its links.");
}

test(
  "a newcomer starts marking from one link, and that grade and a model's reach the gradebook",
  { timeout: TIMEOUT_MS },
  async () => {
    const [marking, lms] = await startDemo();
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await newPage(browser);
    await page.goto(marking);
    await page.getByText("30 waiting").waitFor();
    await page.getByRole("button", { name: "Many at once" }).click();
    const card = page.getByRole("group", { name: "Answers" }).getByRole("listitem").first();
    await card.waitFor();
    const [name, marked] = await card.locator("strong").allInnerTexts();
    await page.getByRole("button", { name: /^Confirm [1-9]/ }).click();
    await page.getByRole("button", { name: /^Undo the last/ }).waitFor();

    const other = await newPage(browser);
    await other.goto(lms);
    await other.getByRole("link", { name, exact: true }).click();
    await follow(other, "Short answer: the seasons");
    await other.getByText(`In the gradebook: ${marked}`).waitFor();
    await follow(other, "Demo course");
    await follow(other, "Practice: the seasons");
    await submitAnswer(toolIn(other), ANSWER);
    const grade = await shownGrade(toolIn(other));
    await other.getByText(`In the gradebook: ${grade}`).waitFor();
    expect(grade).toMatch(/^[23] \/ 3$/);
  },
);
