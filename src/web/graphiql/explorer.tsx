import { GraphiQL } from "graphiql";
import { buildSchema } from "graphql";
import { useMemo, useState } from "react";
import schemaSource from "../../../schema.graphql?raw";
import examples from "./examples.graphql?raw";
import { createFetcher } from "./fetcher.js";

// The server answers no anonymous caller, so the reference is read from the schema's own file.
const schema = buildSchema(schemaSource);

/** GraphiQL, with an API key that is kept only in memory. */
export function Explorer() {
  const [key, setKey] = useState("");
  const fetcher = useMemo(() => createFetcher(key.trim()), [key]);

  return (
    <>
      <header>
        <h1>Comarker API</h1>
        <label>
          API key
          <input
            type="password"
            autoComplete="off"
            value={key}
            onChange={({ target }) => setKey(target.value)}
          />
        </label>
        <p>
          Make one with <code>comarker api-key create --name NAME</code>
        </p>
      </header>
      <main>
        <GraphiQL
          fetcher={fetcher}
          schema={schema}
          defaultQuery={examples}
          defaultEditorToolsVisibility="variables"
          isHeadersEditorEnabled={false}
          forcedTheme="light"
        />
      </main>
    </>
  );
}
