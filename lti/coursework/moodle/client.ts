// Moodle's REST protocol: webservice/rest/server.php and webservice/pluginfile.php.
import { z } from "zod";
import type { Http, Reply } from "../../http.js";
import { LmsError, type LmsErrorCode } from "../../lms-error.js";
import { failure, jsonOf, parseReply, succeeded } from "../../replies.js";
import type { LmsFile } from "../coursework.js";

type Value = string | number | boolean | undefined | Value[] | { [name: string]: Value };

/** Moodle answers these with status 200. */
const exception = z.object({ errorcode: z.string(), message: z.string().optional() });

const MEANINGS: Record<string, LmsErrorCode> = {
  invalidtoken: "API_TOKEN_REFUSED",
  accessexception: "API_TOKEN_REFUSED",
  servicenotavailable: "API_TOKEN_REFUSED",
  usernotfullysetup: "API_TOKEN_REFUSED",
  sitepolicynotagreed: "API_TOKEN_REFUSED",
  wsaccessusersuspended: "API_TOKEN_REFUSED",
  wsaccessuserdeleted: "API_TOKEN_REFUSED",
  nopermissions: "CAPABILITY_MISSING",
  nopermission: "CAPABILITY_MISSING",
  accessdenied: "CAPABILITY_MISSING",
  requireloginerror: "CAPABILITY_MISSING",
  errorcoursecontextnotvalid: "CAPABILITY_MISSING",
  nopermissiontoviewgrades: "CAPABILITY_MISSING",
  notingroup: "CAPABILITY_MISSING",
  invalidrecord: "ACTIVITY_GONE",
  invalidrecordunknown: "ACTIVITY_GONE",
  invalidcoursemodule: "ACTIVITY_GONE",
  suspended: "NOT_GRADABLE",
  userdeleted: "NOT_GRADABLE",
  invalidparameter: "REFUSED",
  filenotfound: "NOT_FOUND",
};

/** PHP's notation for nested form fields. */
function fieldsOf(value: Value, name: string): [string, string][] {
  if (value === undefined) return [];
  if (typeof value !== "object") {
    return [[name, String(typeof value === "boolean" ? Number(value) : value)]];
  }
  return Object.entries(value).flatMap(([key, inner]) =>
    fieldsOf(inner, name ? `${name}[${key}]` : key),
  );
}

function form(fields: Value) {
  const text = new URLSearchParams(fieldsOf(fields, "")).toString();
  return { type: "application/x-www-form-urlencoded", text };
}

function checkForException(reply: Reply, doing: string): void {
  const thrown = exception.safeParse(jsonOf(reply)).data;
  if (!thrown) return;
  const message = `Moodle refused ${doing}: ${thrown.message ?? thrown.errorcode}`;
  throw new LmsError(MEANINGS[thrown.errorcode] ?? "LMS_ERROR", message.slice(0, 400));
}

/** The token goes in the body of a POST, so that no log of URLs holds it. */
export class MoodleClient {
  constructor(
    private readonly http: Http,
    readonly site: string,
    private readonly token: string,
  ) {}

  async call<T>(
    name: string,
    parameters: Record<string, Value>,
    schema: z.ZodType<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const reply = await this.http.send({
      url: `${this.site}/webservice/rest/server.php`,
      // Raw text is as it was typed. Filters would turn a formula into a picture.
      body: form({
        ...{ wstoken: this.token, wsfunction: name },
        ...{ moodlewsrestformat: "json", moodlewssettingraw: true },
        ...parameters,
      }),
      signal,
    });
    // With web services or REST switched off, the script ends before it can say so.
    if (reply.status === 403) throw failure(reply, "API_TOKEN_REFUSED");
    if (!succeeded(reply)) throw failure(reply);
    checkForException(reply, name);
    return parseReply(reply, schema);
  }

  async download({ url }: LmsFile): Promise<Uint8Array> {
    if (!url.startsWith(`${this.site}/webservice/pluginfile.php`)) {
      throw new LmsError("BAD_REPLY", "Moodle named a file that is not on its own site.");
    }
    const asked = { url, accept: "*/*", isFile: true };
    let reply = await this.http.send({ ...asked, body: form({ token: this.token }) });
    // A site that keeps its files in object storage sends us there, where the token must not go.
    const { location } = reply.headers;
    if (typeof location === "string" && URL.canParse(location, url)) {
      reply = await this.http.send({ ...asked, url: new URL(location, url).href });
    } else if (!reply.headers["content-disposition"]) {
      checkForException(reply, "a file");
      if (succeeded(reply)) throw new LmsError("BAD_REPLY", "Moodle sent a page for a file.");
    }
    if (!succeeded(reply)) throw failure(reply, reply.status === 404 ? "NOT_FOUND" : undefined);
    return reply.bytes;
  }
}

/** Some functions report a missing right as a warning, beside an empty list. */
export const rights = z
  .array(z.object({ warningcode: z.string(), message: z.string() }))
  .default([])
  .transform((warnings) => warnings.find(({ warningcode }) => warningcode === "1")?.message);

export function checkRights(name: string, warning: string | undefined): void {
  if (warning) throw new LmsError("CAPABILITY_MISSING", `Moodle refused ${name}: ${warning}`);
}
