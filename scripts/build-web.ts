/** Generates the pages' types from schema.graphql, then bundles the pages into dist/web. */
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { codegen } from "@graphql-codegen/core";
import * as typedDocumentNode from "@graphql-codegen/typed-document-node";
import * as typescriptOperations from "@graphql-codegen/typescript-operations";
import { parse } from "graphql";
import { build } from "vite";
import { packagePath } from "../models/package-root.js";

const root = packagePath("src/web");

async function readGraphql(path: string) {
  return parse(await readFile(path, "utf8"));
}

async function generateTypes(): Promise<void> {
  const names = await readdir(root, { recursive: true });
  const paths = names.filter((name) => name.endsWith(".graphql")).map((name) => join(root, name));
  const filename = join(root, "generated/graphql.ts");
  const source = await codegen({
    filename,
    schema: await readGraphql(packagePath("schema.graphql")),
    documents: await Promise.all(
      paths.map(async (location) => ({ location, document: await readGraphql(location) })),
    ),
    plugins: [{ typescriptOperations: {} }, { typedDocumentNode: {} }],
    pluginMap: { typescriptOperations, typedDocumentNode },
    config: {
      // As strings, the operations need no GraphQL parser or printer in the browser.
      documentMode: "string",
      useTypeImports: true,
      defaultScalarType: "string",
    },
  });
  await mkdir(join(root, "generated"), { recursive: true });
  await writeFile(filename, source);
}

await generateTypes();
await build({ root });
