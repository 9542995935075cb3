import type { Browser, Page } from "playwright-core";

/** A new Moodle builds its theme and scripts on the first request for them. */
const PATIENCE_MS = 90_000;

export interface Login {
  username: string;
  password: string;
}

/** One person's browser on a real Moodle. */
export class MoodleUser {
  private constructor(
    readonly site: string,
    /** For the pages that show the tool. */
    readonly page: Page,
    /** The same session with scripts off, in which Moodle's forms are plain and load at once. */
    readonly plain: Page,
  ) {}

  static async logIn(browser: Browser, site: string, { username, password }: Login) {
    const plain = await browser.newPage({ javaScriptEnabled: false });
    plain.setDefaultTimeout(PATIENCE_MS);
    await plain.route(/\/theme\/(styles|font|image|yui_combo)\.php/, (route) => route.abort());
    await plain.goto(`${site}/login/index.php`);
    await plain.fill("#username", username);
    await plain.fill("#password", password);
    await plain.click("#loginbtn");
    await plain.waitForLoadState();
    if (plain.url().includes("/login/")) throw new Error(`Moodle refused ${username}'s login.`);

    const page = await browser.newPage({
      storageState: await plain.context().storageState(),
      viewport: { width: 1000, height: 700 },
    });
    page.setDefaultTimeout(PATIENCE_MS);
    // A first visit opens a guided tour, which covers the page.
    await page.addLocatorHandler(
      page.getByRole("button", { name: /^(Skip tour|Got it)$/ }),
      (button) => button.click(),
    );
    return new MoodleUser(site, page, plain);
  }

  async open(path: string): Promise<Page> {
    await this.plain.goto(this.site + path);
    return this.plain;
  }

  async sessionKey(): Promise<string> {
    const page = await this.open("/user/preferences.php");
    return /"sesskey":"(\w+)"/.exec(await page.content())![1]!;
  }

  async userId(): Promise<string> {
    const page = await this.open("/user/preferences.php");
    return /"userId":(\d+)/.exec(await page.content())![1]!;
  }

  /** Fills the open form's fields by name, and presses one of its buttons. */
  async submit(fields: Record<string, string | boolean>, button: string): Promise<void> {
    const page = this.plain;
    for (const [name, value] of Object.entries(fields)) {
      const field = page.locator(`[name="${name}"]:not([type=hidden])`);
      if (typeof value === "boolean") await field.setChecked(value);
      else if (await field.and(page.locator("select")).count()) await field.selectOption(value);
      else await field.fill(value);
    }
    // A section of the form may have its button's name.
    await page.getByRole("button", { name: button, exact: true }).last().click();
    await page.waitForLoadState();
    const complaints = await page.locator(".invalid-feedback, .errormessage").allInnerTexts();
    if (complaints.join("").trim())
      throw new Error(`Moodle refused: ${complaints.join(" ").trim()}`);
  }
}
