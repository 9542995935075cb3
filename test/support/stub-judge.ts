import { json } from "node:stream/consumers";
import { serve } from "./loopback.js";

/**
 * An OpenAI-compatible endpoint. `reply(answer, call)` gives the object that the model writes, or its
 * text, or `{ status, headers, body }` for the whole response.
 */
export async function startStubJudge(reply) {
  const stub = { reply, calls: [], open: 0, mostOpen: 0, url: "", close: () => undefined };
  const server = await serve(async (request, response) => {
    const body = await json(request);
    const [briefing, last] = [body.messages[0].content, body.messages.at(-1).content];
    const answer = last.replace(/^<answer>\n|\n<\/answer>\n.*$/g, "");
    const call = { path: request.url, headers: request.headers, body, briefing, answer };
    stub.calls.push({ ...call, at: Date.now() });
    stub.mostOpen = Math.max(stub.mostOpen, ++stub.open);
    const given = await stub.reply(answer, call);
    stub.open--;
    const content = typeof given === "string" ? given : JSON.stringify(given);
    const usage = { prompt_tokens: 100, completion_tokens: 10 };
    const whole = given.status ? given : { body: { choices: [{ message: { content } }], usage } };
    response.writeHead(whole.status ?? 200, {
      "content-type": "application/json",
      ...whole.headers,
    });
    response.end(JSON.stringify(whole.body ?? {}));
  });
  return Object.assign(stub, { url: `${server.url}/v1`, close: server.close });
}
