import type { FrameLocator } from "playwright-core";
import { ANSWER, QUESTION } from "./session.js";

export const TITLE = "Seasons";

export async function fillNewAssignment(tool: FrameLocator): Promise<void> {
  await tool.getByLabel("Title", { exact: true }).fill(TITLE);
  await tool.getByLabel("Question", { exact: true }).fill(QUESTION);
  await tool.getByLabel("Reference answer 1", { exact: true }).fill(ANSWER);
  await tool.getByLabel("Top score", { exact: true }).fill("10");
}

export async function submitAnswer(tool: FrameLocator, text: string): Promise<void> {
  await tool.getByLabel("Your answer", { exact: true }).fill(text);
  await tool.getByRole("button", { name: "Submit", exact: true }).click();
}
