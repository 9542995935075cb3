import { join } from "node:path";
import axe from "axe-core";
import type { Browser, Frame, Locator, Page, Route } from "playwright-core";
import { expect, onTestFinished } from "vitest";

const WIDE = { width: 1180, height: 900 };
const PHONE = { width: 360, height: 740 };
const PATIENCE_MS = 60_000;
const STILL_MS = 200;
const AXE_OPTIONS: axe.RunOptions = {
  runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
  resultTypes: ["violations"],
  preload: false,
};

type Scope = Pick<Frame, "getByRole" | "getByLabel" | "getByText">;

/** One person's browser tab. Its test fails on any console error or request to another host. */
export class Tab {
  private readonly problems: string[] = [];
  private requestsMayFail = false;

  private constructor(readonly page: Page) {
    page.on("pageerror", ({ message }) => this.problems.push(message));
    // Chromium reports each breach of the content security policy here too.
    page.on("console", (message) => {
      const expected = this.requestsMayFail && message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !expected) this.problems.push(message.text());
    });
    page.on("request", (request) => {
      if (request.isNavigationRequest()) return;
      const { origin } = new URL(request.url());
      if (!request.frame().url().startsWith(origin)) this.problems.push(`Loaded from ${origin}`);
    });
    page.on("dialog", (dialog) => void dialog.accept());
  }

  static async open(browser: Browser, url: string): Promise<Tab> {
    const context = await browser.newContext({ viewport: WIDE, reducedMotion: "reduce" });
    context.setDefaultTimeout(PATIENCE_MS);
    const tab = new Tab(await context.newPage());
    onTestFinished(async () => {
      const problems = [...tab.problems];
      await context.close();
      expect(problems).toEqual([]);
    });
    await tab.page.goto(url);
    return tab;
  }

  async openAnother(url: string): Promise<Tab> {
    const tab = new Tab(await this.page.context().newPage());
    onTestFinished(() => expect(tab.problems).toEqual([]));
    await tab.page.goto(url);
    return tab;
  }

  /** Comarker's frame, or the whole page where no LMS frames it. */
  get tool(): Frame {
    return this.page.frame("tool") ?? this.page.mainFrame();
  }

  button(name: string | RegExp, scope: Scope = this.tool): Locator {
    const button = scope.getByRole("button", { name, exact: true });
    const click = button.click.bind(button);
    button.click = async (options) => {
      await button.waitFor();
      await this.untilStill();
      await click(options);
    };
    return button;
  }

  field(label: string, scope: Scope = this.tool): Locator {
    return scope.getByLabel(label, { exact: true });
  }

  region(name: string): Locator {
    return this.tool.getByRole("region", { name, exact: true });
  }

  row(text: string): Locator {
    return this.tool.getByRole("row").filter({ hasText: text });
  }

  async goTo(name: string): Promise<void> {
    await this.untilStill();
    await this.tool.getByRole("tab", { name }).click();
    await this.tool.getByRole("tab", { name, selected: true }).waitFor();
  }

  /** The LMS resizes and scrolls the frame a moment after its page changes, and a click then misses. */
  private async untilStill(): Promise<void> {
    const place = async () =>
      JSON.stringify([
        await this.tool.evaluate(() => [innerWidth, innerHeight, scrollY]),
        await this.page.evaluate(() => scrollY),
      ]);
    for (let before, now = await place(); now !== before; now = await place()) {
      before = now;
      await this.page.waitForTimeout(STILL_MS);
    }
  }

  sees(text: string | RegExp, scope: Scope = this.tool): Promise<void> {
    return scope.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  hasFocusOn(element: Locator): Promise<void> {
    return element.and(this.tool.locator(":focus")).waitFor();
  }

  upload(label: string, name: string, buffer: Buffer): Promise<void> {
    return this.field(label).setInputFiles({ name, mimeType: "application/octet-stream", buffer });
  }

  /** For a test that cuts the connection or ends the session, which Chromium logs as errors. */
  expectFailedRequests(): void {
    this.requestsMayFail = true;
  }

  /** Cuts off the calls of one operation, before or after the server has them, until mended. */
  async cutOff(operation: string, lost: "request" | "reply" = "request") {
    this.expectFailedRequests();
    const cut = async (route: Route) => {
      if (!route.request().postData()?.includes(` ${operation}(`)) return route.fallback();
      if (lost === "reply") await route.fetch();
      return route.abort();
    };
    await this.page.route("**/graphql", cut);
    return () => this.page.unroute("**/graphql", cut);
  }

  /**
   * Checks what is on screen with axe, and that it needs no sideways scrolling at 360 px.
   * COMARKER_SCREENSHOTS names a folder for a picture at each width.
   */
  async inspect(name: string, exclude: string[] = []): Promise<void> {
    const { tool, page } = this;
    await tool.getByText("Loading…").first().waitFor({ state: "hidden" });
    await this.photograph(`${name}-wide`);
    if (!(await tool.evaluate("'axe' in window"))) await tool.evaluate(axe.source);
    const parameters = JSON.stringify([{ exclude }, AXE_OPTIONS]);
    const violations = await tool.evaluate<axe.Result[]>(
      `axe.run(...${parameters}).then(({ violations }) => violations)`,
    );
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
    expect.soft(faults, name).toEqual([]);

    await page.setViewportSize(PHONE);
    const overflow = () =>
      tool.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
    await expect.poll(overflow, { message: name, timeout: PATIENCE_MS }).toBeLessThanOrEqual(0);
    await this.photograph(`${name}-phone`);
    await page.setViewportSize(WIDE);
    await this.untilStill();
  }

  private async photograph(name: string): Promise<void> {
    const folder = process.env.COMARKER_SCREENSHOTS;
    if (!folder) return;
    const { page } = this;
    const viewport = page.viewportSize()!;
    // The frame's height follows the page's a moment later, and only its visible part is painted.
    await page.waitForTimeout(300);
    const height = await page.evaluate(() => document.documentElement.scrollHeight);
    await page.setViewportSize({ ...viewport, height });
    // Hiding the caret would take an inline style, which the policy forbids.
    await page.screenshot({ path: join(folder, `${name}.png`), caret: "initial" });
    await page.setViewportSize(viewport);
  }
}
