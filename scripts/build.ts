// Builds dist. A step whose inputs are as they were at its last run is skipped.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";

interface Step {
  name: string;
  inputs: string[];
  /** A step also runs when this is missing. */
  output: string;
  run: () => Promise<void>;
}

const STAMPS = "dist/.stamps";
const COMPILED = ["lti", "models", "src"];
const SHARED_WITH_PAGES = [
  "src/access/alias.ts",
  "src/sheets/archive-names.ts",
  "src/questions/item-total.ts",
  "models/feedback/writing-note.ts",
  "models/model.ts",
  "models/scale.ts",
  "models/text/word-count.ts",
];
const COMMAND = "dist/src/cli/main.js";

function filesIn(path: string): string[] {
  if (!fs.statSync(path).isDirectory()) return [path];
  return fs
    .readdirSync(path)
    .filter((name) => name !== "generated")
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

async function node(...args: string[]): Promise<void> {
  // Everything goes to stderr, since `npm pack` prints its result on stdout.
  const child = spawn(process.execPath, args, { stdio: ["ignore", process.stderr, "inherit"] });
  const [code] = (await once(child, "exit")) as [number | null];
  if (code !== 0) throw new Error(`Failed: node ${args.join(" ")}`);
}

function script(name: string, inputs: string[], output: string): Step {
  const file = `scripts/${name}.ts`;
  return { name, inputs: [file, ...inputs], output, run: () => node("--import", "tsx", file) };
}

async function compile(): Promise<void> {
  const startedAt = Date.now();
  await node("node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json");
  fs.chmodSync(COMMAND, 0o755);
  // tsc leaves behind the output of sources that have been deleted.
  for (const file of COMPILED.flatMap((folder) => filesIn(join("dist", folder)))) {
    if (fs.statSync(file).mtimeMs < startedAt) fs.rmSync(file);
  }
}

async function runInOrder(steps: Step[]): Promise<void> {
  for (const { name, inputs, output, run } of steps) {
    const hash = createHash("sha256");
    for (const file of ["package-lock.json", ...inputs].flatMap(filesIn)) {
      hash.update(file).update(fs.readFileSync(file));
    }
    const digest = hash.digest("hex");
    const stamp = join(STAMPS, name);
    const built = [stamp, output].every((path) => fs.existsSync(path));
    if (built && fs.readFileSync(stamp, "utf8") === digest) continue;

    console.error(`Running ${name}`);
    fs.rmSync(stamp, { force: true });
    await run();
    fs.writeFileSync(stamp, digest);
  }
}

fs.mkdirSync(STAMPS, { recursive: true });
const language = ["scripts/language", "models/text", "models/language/english"];
await Promise.all([
  runInOrder([
    script("build-vectors", language, "dist/assets"),
    script("build-lexicon", language, "dist/assets"),
    script("build-moodle-plugin", ["moodle"], "dist/local_comarker.zip"),
  ]),
  runInOrder([
    script("generate-client", ["prisma"], "src/runtime/db/generated"),
    script("build-kernels", ["models/compute/wasm/assembly"], "dist/assets/kernels.wasm"),
    script("build-web", ["src/web", "schema.graphql", ...SHARED_WITH_PAGES], "dist/web"),
    {
      name: "compile",
      inputs: [...COMPILED, "prisma", "tsconfig.json", "tsconfig.build.json"],
      output: COMMAND,
      run: compile,
    },
  ]),
]);
