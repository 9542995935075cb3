import { defineConfig } from "vitest/config";

const loader = new URL("test/support/typescript-loader.js", import.meta.url).href;
const slowSuites = ["slow", "browser", "lms", "faults"];

const shared = {
  // By default V8 optimises most of the embedded database as it starts, which takes longer than
  // a file's tests do. With this budget it optimises only code that stays hot.
  execArgv: ["--import", loader, "--wasm-tiering-budget=200000000"],
  env: { NODE_OPTIONS: `--import ${loader}` },
  // Vite would pick graphql's ES build, and Node gives the libraries its CommonJS one.
  alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }],
  experimental: { fsModuleCache: true },
  // Loading the server takes seconds, so files share it. Each still has a database of its own.
  isolate: false,
  restoreMocks: true,
  unstubEnvs: true,
  expect: { poll: { timeout: 60_000 } },
  testTimeout: 180_000,
  hookTimeout: 180_000,
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          ...shared,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: slowSuites.map((suite) => `test/${suite}/**`),
        },
      },
      ...slowSuites.map((name) => ({
        test: {
          ...shared,
          name,
          include: [`test/${name}/**/*.test.ts`],
          // A click can miss while the LMS's page is resizing the frame.
          retry: name === "browser" ? 2 : 0,
        },
      })),
    ],
  },
});
