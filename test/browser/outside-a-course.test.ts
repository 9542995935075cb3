import { expect, test } from "vitest";
import { startSandbox } from "../../lti/sandbox/index.js";
import { useCampus } from "./campus.js";

const { school, visit } = useCampus();

test("GraphiQL runs each of its examples with an API key", async () => {
  const tab = await visit(`${school.url}/app/graphiql.html`);
  const { page } = tab;
  const result = page.getByRole("region", { name: "Result Window" });

  async function run(operation: string, expected: RegExp): Promise<string> {
    // The button has no menu until GraphiQL has parsed the examples.
    await page
      .getByRole("button", { name: "Execute query" })
      .and(page.locator("[aria-haspopup]"))
      .click();
    await page.getByRole("menuitem", { name: operation }).click();
    await tab.sees(expected, result);
    const text = await result.innerText();
    expect(text).not.toContain("errors");
    return /"id": "([^"]+)"/.exec(text)?.[1] ?? "";
  }

  async function setVariables(variables: object): Promise<void> {
    await page.getByRole("region", { name: "Variables" }).click();
    await tab.press("Control+a");
    await page.keyboard.insertText(JSON.stringify(variables));
  }

  await tab.sees("CreateAnAssignment");
  await tab.field("API key").fill((await school.key()).token);
  const assignmentId = await run("CreateAnAssignment", /createAssignment/);
  await setVariables({ assignmentId });
  await run("ScoreAnAnswer", /confidence/);
  await tab.inspect("graphiql", [".graphiql-container"]);
  await run("AddMarkedExamples", /addExamples/);
  await setVariables({ runId: await run("TrainAModel", /trainModel/) });
  await run("WatchTraining", /SUCCEEDED/);
  expect(await run("ListAssignments", /Seasons/)).toBe(assignmentId);
});

test("opened with no launch, the page says where to go", async () => {
  const tab = await visit(school.url);
  await tab.sees("from your course");
  await tab.inspect("no-session");
});

test("a site that is not registered cannot frame the pages", async ({ onTestFinished }) => {
  const stranger = await startSandbox({ dialect: "moodle" });
  onTestFinished(() => stranger.close());
  const { page } = await visit("about:blank");
  const other = await page.context().newPage();
  await other.goto(stranger.url);

  const refusal = other.waitForEvent("console", (message) => message.type() === "error");
  await other.evaluate((src) => {
    document.body.append(Object.assign(document.createElement("iframe"), { src }));
  }, `${school.url}/app/`);
  expect((await refusal).text()).toContain("frame-ancestors");
});
