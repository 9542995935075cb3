// Writes schema.graphql or, with --check, fails if it is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { lexicographicSortSchema, printSchema } from "graphql";
import { packagePath } from "../models/package-root.js";
import { schema } from "../src/graphql/schema.js";

const file = packagePath("schema.graphql");
const printed = `${printSchema(lexicographicSortSchema(schema))}\n`;

if (!process.argv.includes("--check")) {
  writeFileSync(file, printed);
} else if (readFileSync(file, "utf8") !== printed) {
  console.error("schema.graphql is stale. Run `npm run schema`, and commit it.");
  process.exitCode = 1;
}
