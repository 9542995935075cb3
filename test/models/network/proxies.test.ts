import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findNetworkFiles } from "../../../models/compute/onnx/network-files.js";
import { fetchThrough } from "../../../models/network/fetch.js";
import { readProxies } from "../../../models/network/proxies.js";
import { startProxy } from "../../support/forward-proxy.js";
import { serve } from "../../support/loopback.js";

const choice = (env, url) => readProxies(env)(new URL(url))?.origin;

test("each scheme has its own variable, in either case, and a bare host means HTTP", () => {
  const env = { HTTPS_PROXY: "proxy.test:3128", http_proxy: "https://other.test" };
  expect(choice(env, "https://lms.test")).toBe("http://proxy.test:3128");
  expect(choice(env, "http://lms.test")).toBe("https://other.test");
  expect(choice({ HTTPS_PROXY: "proxy.test", HTTP_PROXY: " " }, "http://lms.test")).toBeUndefined();
});

test.each([
  ["*", "https://lms.test", "direct"],
  ["a.test, LMS.test", "https://lms.test", "direct"],
  [".lms.test", "https://canvas.lms.test", "direct"],
  ["*.lms.test", "https://canvas.lms.test", "direct"],
  ["lms.test", "https://otherlms.test", "proxied"],
  ["lms.test:443", "https://lms.test", "direct"],
  ["lms.test:8443", "https://lms.test", "proxied"],
  ["10.0.0.0/8", "https://10.1.2.3", "direct"],
  ["10.0.0.0/8", "https://[::1]", "proxied"],
  ["10.0.0.0/8", "https://lms.test", "proxied"],
  ["::1", "https://[::1]:8443", "direct"],
  ["[::1]:8443", "https://[::1]:8443", "direct"],
])("with NO_PROXY=%s, %s is %s", (NO_PROXY, url, way) => {
  expect(choice({ HTTPS_PROXY: "proxy.test", NO_PROXY }, url) ? "proxied" : "direct").toBe(way);
});

test("a redirect to a host in NO_PROXY leaves the proxy", async () => {
  const near = await serve((_request, response) => response.end("near"));
  const far = await serve((_request, response) =>
    response.writeHead(302, { location: near.url }).end(),
  );
  [near, far].forEach(({ close }) => onTestFinished(close));
  const proxy = await startProxy([far.port, near.port]);
  const send = fetchThrough(readProxies({ HTTP_PROXY: proxy.url, NO_PROXY: "127.0.0.1" }));

  expect(await (await send(`http://localhost:${far.port}/`)).text()).toBe("near");
  expect(proxy.asked).toEqual([`GET http://localhost:${far.port}/`]);
});

test("a model is downloaded through the proxy", async () => {
  const hub = await serve(({ headers }, response) => {
    if (!headers.range) return response.end("contents");
    response.writeHead(206, { "Content-Range": "bytes 0-0/8" }).end("c");
  });
  const folder = await mkdtemp(join(tmpdir(), "comarker-proxy-"));
  onTestFinished(hub.close);
  onTestFinished(() => rm(folder, { recursive: true }));
  const proxy = await startProxy([hub.port], "campus:p@ss");
  vi.stubEnv("HF_ENDPOINT", hub.url);
  vi.stubEnv("http_proxy", `http://campus:p%40ss@${proxy.host}`);
  vi.stubEnv("no_proxy", "elsewhere.test");

  const { network } = await findNetworkFiles("encoder", "someone/encoder", folder);
  expect(await readFile(network, "utf8")).toBe("contents");
  expect(proxy.asked).toHaveLength(hub.requests.length);
});
