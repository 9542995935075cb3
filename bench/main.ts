import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Argument, Command, InvalidArgumentError } from "commander";
import { type Bench, createBench } from "./bench.js";

interface Suite {
  run(bench: Bench): Promise<void>;
}

type Setting = [name: string, value: string];

const folder = fileURLToPath(new URL(".", import.meta.url));
const suiteNames = readdirSync(folder).filter((name) => existsSync(join(folder, name, "suite.ts")));

function addSetting(text: string, earlier: Setting[] = []): Setting[] {
  const [, name, value] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError("Use name=value.");
  return [...earlier, [name, value]];
}

await new Command("npm run bench --")
  .description("Measure Comarker and print the tables of the docs. A stopped run resumes.")
  .addArgument(new Argument("[suites...]", "the suites to run; all by default").choices(suiteNames))
  .option("--data <dir>", "the folder that holds the public data sets")
  .option("--fresh", "measure again what bench/results holds, as is needed after a change")
  .option("--set <name=value>", "a setting of a suite; may be repeated", addSetting)
  .action(async (names: string[], options: { data?: string; fresh?: true; set?: Setting[] }) => {
    for (const name of names.length > 0 ? names : suiteNames) {
      const suite = (await import(`./${name}/suite.js`)) as Suite;
      await suite.run(
        createBench({
          resultsDir: join(folder, "results", name),
          dataDir: options.data,
          settings: new Map(options.set),
          fresh: options.fresh ?? false,
        }),
      );
    }
  })
  .parseAsync();
