/** An endpoint that stands in for a language model. */
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { JudgeSettings } from "../../models/index.js";

/** `name` must differ for each way of marking, since readings are stored under it. */
export async function withStub<T>(
  name: string,
  replyTo: (answer: string, briefing: string) => object,
  use: (judge: JudgeSettings) => Promise<T>,
): Promise<T> {
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      const [briefing, last] = (body as { messages: { content: string }[] }).messages;
      const answer = last!.content.replace(/^<answer>\n|\n<\/answer>\n.*$/g, "");
      const content = JSON.stringify(replyTo(answer, briefing!.content));
      response.writeHead(200, { "content-type": "application/json" });
      response.end(JSON.stringify({ choices: [{ message: { content } }] }));
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    const { port } = server.address() as AddressInfo;
    return await use({ model: name, url: `http://127.0.0.1:${port}/v1` });
  } finally {
    server.close().closeAllConnections();
  }
}
