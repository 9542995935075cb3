import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../models/package-root.js";
import { launchBrowser } from "../support/browser.js";
import { follow, newPage, toolIn } from "./sandbox-pages.js";
import { shownGrade, submitAnswer } from "./tool-pages.js";

/** The demo makes a database and trains two models before it prints its link. */
const TIMEOUT_MS = 400_000;

const ANSWERS = {
  "Short answer: the seasons":
    "Earth's axis is tilted. As Earth goes round the Sun, our hemisphere leans towards it for " +
    "part of the year, so we get longer days and more direct sunlight.",
  "Essay: phones in school":
    "Schools should ban phones during the day. A phone on the desk pulls attention from the " +
    "lesson even when it is silent, and teachers lose time asking students to put it away. " +
    "Breaks would also be friendlier, because students would talk to each other instead of " +
    "scrolling.\n\nSome parents object that they must reach their children in an emergency. " +
    "However, the school office can pass on a message within minutes, as it always has. For " +
    "these reasons, I believe that phones belong in lockers until the last bell.",
};

/** Starts the command that `npm run demo` ends with, and gives the link that it prints. */
async function startDemo(): Promise<string> {
  const demo = spawn(process.execPath, [packagePath("dist/src/cli/main.js"), "demo"], {
    env: { ...process.env, NODE_OPTIONS: undefined, PORT: undefined },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(demo, "exit");
  onTestFinished(async () => {
    demo.kill("SIGINT");
    expect(await exited).toEqual([0, null]);
  });
  for await (const line of createInterface({ input: demo.stdout })) {
    if (line.startsWith("Open ")) return line.slice("Open ".length);
  }
  throw new Error("The demo ended without printing its link.");
}

test(
  "a newcomer clicks into the demo as a student, and both grades reach the gradebook",
  { timeout: TIMEOUT_MS },
  async () => {
    const link = await startDemo();
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await newPage(browser);
    await page.goto(link);
    await follow(page, "Student 1");

    const grades: string[] = [];
    for (const [title, answer] of Object.entries(ANSWERS)) {
      await follow(page, title);
      await submitAnswer(toolIn(page), answer);
      const grade = await shownGrade(toolIn(page));
      await page.getByText(`In the gradebook: ${grade}`).waitFor();
      grades.push(grade);
      await follow(page, "Demo course");
    }

    await follow(page, "Gradebook");
    const row = page.getByRole("row", { name: "Student 1" });
    expect(await row.locator("strong").allInnerTexts()).toEqual(grades);
    expect(grades).toEqual([expect.stringMatching(/^[23] \/ 3$/), expect.stringMatching(/ \/ 5$/)]);
  },
);
