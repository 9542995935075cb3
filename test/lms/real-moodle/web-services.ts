/** Moodle's web services: how an administrator sets them up, and how the tests fill a course. */
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Login, MoodleUser } from "./moodle-user.js";

export const unique = () => randomBytes(4).toString("hex");

const fieldsOf = (value, name = ""): string[][] =>
  typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) =>
        fieldsOf(inner, name ? `${name}[${key}]` : key),
      )
    : [[name, String(value)]];

async function post(url: string, body: URLSearchParams | FormData) {
  const reply = await (await fetch(url, { method: "POST", body })).json();
  if (reply?.errorcode) throw new Error(`Moodle refused: ${JSON.stringify(reply)}`);
  return reply;
}

export class Token {
  constructor(
    private readonly site: string,
    readonly value: string,
  ) {}

  /** As Moodle's mobile app gets one. */
  static async of(site: string, { username, password }: Login): Promise<Token> {
    const login = new URLSearchParams({ username, password, service: "moodle_mobile_app" });
    return new Token(site, (await post(`${site}/login/token.php`, login)).token);
  }

  call(wsfunction: string, parameters = {}) {
    const fields = { wstoken: this.value, wsfunction, moodlewsrestformat: "json", ...parameters };
    return post(`${this.site}/webservice/rest/server.php`, new URLSearchParams(fieldsOf(fields)));
  }

  /** Puts files in a draft area, which is a new one unless a form has named its own. */
  async upload(files: Record<string, Uint8Array | string>, itemid = "0"): Promise<number> {
    const form = new FormData();
    form.set("token", this.value);
    form.set("itemid", itemid);
    for (const [place, [name, content]] of Object.entries(files).entries()) {
      form.set(`file_${place}`, new Blob([Buffer.from(content)]), name);
    }
    return (await post(`${this.site}/webservice/upload.php`, form))[0].itemid;
  }
}

export async function enableMobileApp(admin: MoodleUser): Promise<void> {
  await admin.open("/admin/settings.php?section=optionalsubsystems");
  await admin.submit(
    { s__enablewebservices: true, s__enablemobilewebservice: true },
    "Save changes",
  );
}

/** Makes an external service as docs/moodle.md says to, and a token for one account. */
export async function createService(admin: MoodleUser, userId: string, functions: string[]) {
  const name = `Tests ${unique()}`;
  const page = await admin.open("/admin/webservice/service.php?id=0");
  await admin.submit(
    { name, enabled: true, restrictedusers: false, downloadfiles: true, uploadfiles: true },
    "Add service",
  );
  const id = new URL(page.url()).searchParams.get("id")!;
  const sesskey = await admin.sessionKey();
  await admin.open(
    `/admin/webservice/service_functions.php?id=${id}&action=add&sesskey=${sesskey}`,
  );
  const offered = await page.locator('select[name="fids[]"] option').allTextContents();
  const labels = offered.filter((label) => functions.includes(label.split(":")[0]!));
  await page.selectOption(
    'select[name="fids[]"]',
    labels.map((label) => ({ label })),
  );
  await admin.submit({}, "Add functions");

  await admin.open("/admin/webservice/tokens.php?action=create");
  // Only a script can search for the account.
  await page.locator("select[name=user]").evaluate((select, value) => {
    select.innerHTML = `<option selected value="${value}">`;
  }, userId);
  await admin.submit({ service: id }, "Save changes");
  const token = new Token(admin.site, await page.locator("#copytoclipboardtoken").innerText());
  const remove = () =>
    admin.open(`/admin/webservice/service.php?id=${id}&action=delete&confirm=1&sesskey=${sesskey}`);
  return { token, remove };
}

/** "Install plugin from ZIP file", and each page that follows. */
export async function installPlugin(admin: MoodleUser, own: Token, zip: string): Promise<void> {
  const page = await admin.open("/admin/tool/installaddon/index.php");
  const draft = await page.locator("input[name=zipfile]").inputValue();
  await own.upload({ "local_comarker.zip": readFileSync(zip) }, draft);
  const next = page.getByRole("button", {
    name: /^(Install plugin from the ZIP file|Continue|Upgrade Moodle database now)$/,
  });
  do {
    await next.first().click();
    await page.waitForLoadState();
  } while (await next.count());
}

export async function createPluginToken(admin: MoodleUser): Promise<string> {
  const page = await admin.open("/local/comarker/connect.php");
  await admin.submit({}, "Create the token");
  return page.locator("#local-comarker-token").innerText();
}
