import { once } from "node:events";
import { createServer } from "node:http";

/** Serves `handler` on a loopback port of its own, and keeps the requests that came. */
export async function serve(handler, host = "127.0.0.1") {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, headers: request.headers });
    handler(request, response);
  }).listen(0, host);
  await once(server, "listening");
  const { port } = server.address();
  const close = () => server.close().closeAllConnections();
  return { port, url: `http://${host}:${port}`, requests, close };
}
