import type { Browser, BrowserContext, FrameLocator, Page } from "playwright-core";
import { onTestFinished } from "vitest";

const PATIENCE_MS = 60_000;

/** A tab that closes with its test. */
export async function newPage(owner: Browser | BrowserContext): Promise<Page> {
  const page = await owner.newPage();
  page.context().setDefaultTimeout(PATIENCE_MS);
  onTestFinished(() => page.close());
  return page;
}

export function toolIn(page: Page): FrameLocator {
  return page.frameLocator("iframe[name=tool]");
}

export function follow(page: Page, name: string): Promise<void> {
  return page.getByRole("link", { name, exact: true }).click();
}
