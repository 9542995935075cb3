/** The least that a tool needs to call the sandbox, so that its rules are tested on their own. */
import { randomUUID } from "node:crypto";
import { exportSPKI, generateKeyPair, SignJWT } from "jose";
import { onTestFinished } from "vitest";
import { startSandbox } from "../../../lti/sandbox/index.js";
import type { DialectName } from "../../../lti/sandbox/index.js";
import { MEDIA_TYPES } from "../../../lti/sandbox/vocabulary.js";

const keys = await generateKeyPair("RS256");
const USER_AGENT = { "user-agent": "probe" };

export async function probe(dialect: DialectName) {
  const lms = await startSandbox({ dialect });
  onTestFinished(() => lms.close());
  const tool = lms.addTool({
    loginUrl: "http://localhost/login",
    launchUrl: "http://localhost/launch",
    publicKey: await exportSPKI(keys.publicKey),
  });
  const course = lms.addCourse();
  const student = lms.addUser({ course });
  const activity = lms.addActivity({ course, tool, lineItem: { scoreMaximum: 50 } });

  const sign = (claims = {}, key = keys.privateKey) =>
    new SignJWT({ iss: tool.clientId, sub: tool.clientId, jti: randomUUID(), ...claims })
      .setProtectedHeader({ alg: "RS256" })
      .setIssuedAt()
      .setExpirationTime("1m")
      .sign(key);

  const requestToken = async (assertion?: string, scopes = tool.scopes) =>
    fetch(lms.endpoints.token, {
      method: "POST",
      headers: USER_AGENT,
      body: new URLSearchParams({
        grant_type: "client_credentials",
        client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        client_assertion: assertion ?? (await sign({ aud: lms.endpoints.token })),
        scope: scopes.join(" "),
      }),
    });
  const { access_token } = await (await requestToken()).json();
  const headers = { ...USER_AGENT, authorization: `Bearer ${access_token}` };

  const get = (url: string | URL, accept: string) =>
    fetch(url, { headers: { ...headers, accept } });
  const columnService = (name: string) => {
    const url = new URL(lms.columnUrl(activity.column!));
    url.pathname += `/${name}`;
    return url;
  };

  let clock = Date.parse("2030-01-01T00:00:00Z");
  /** Posts 7 out of 10, a second after the last post, unless `changes` says otherwise. */
  const postScore = (changes = {}, otherHeaders = {}) =>
    fetch(columnService("scores"), {
      method: "POST",
      headers: { ...headers, "content-type": MEDIA_TYPES.score, ...otherHeaders },
      body: JSON.stringify({
        userId: student.id,
        scoreGiven: 7,
        scoreMaximum: 10,
        activityProgress: "Completed",
        gradingProgress: "FullyGraded",
        timestamp: new Date((clock += 1000)).toISOString(),
        ...changes,
      }),
    });

  const getResults = (query = "") => {
    const url = columnService("results");
    url.search += (url.search ? "&" : "?") + query;
    return get(url, MEDIA_TYPES.results);
  };

  const cell = lms.grade(activity, student);
  return {
    lms,
    tool,
    course,
    student,
    activity,
    cell,
    sign,
    requestToken,
    get,
    postScore,
    getResults,
  };
}
