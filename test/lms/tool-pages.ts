import type { FrameLocator } from "playwright-core";
import { ANSWER, QUESTION } from "./session.js";

export const TITLE = "Seasons";

/** By keyboard: a click is aimed by position, and a frame of another site may just have scrolled. */
export async function press(tool: FrameLocator, name: string): Promise<void> {
  await tool.getByRole("button", { name, exact: true, disabled: false }).press("Enter");
}

export async function fillNewAssignment(tool: FrameLocator): Promise<void> {
  await tool.getByLabel("Title", { exact: true }).fill(TITLE);
  await tool.getByLabel("Question", { exact: true }).fill(QUESTION);
  await tool.getByLabel("Reference answer 1", { exact: true }).fill(ANSWER);
  await tool.getByLabel("Top score", { exact: true }).fill("10");
}

export async function submitAnswer(tool: FrameLocator, text: string): Promise<void> {
  await tool.getByLabel("Your answer", { exact: true }).fill(text);
  await press(tool, "Submit");
}

/** Waits for the student's grade, and gives it as "7 / 10". */
export async function shownGrade(tool: FrameLocator): Promise<string> {
  return (await tool.getByRole("region", { name: "Grade", exact: true }).innerText()).trim();
}
