import { readdirSync } from "node:fs";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import reactHooks from "eslint-plugin-react-hooks";
import tseslint from "typescript-eslint";

const forbidImports = (files, patterns, ignores = []) => ({
  files,
  ignores,
  rules: {
    "no-restricted-imports": ["error", { patterns }],
    // That rule does not see `import()`.
    "no-restricted-syntax": [
      "error",
      ...patterns
        .filter(({ regex }) => regex)
        .map(({ regex, message }) => ({
          selector: `ImportExpression[source.value=/${regex.replaceAll("/", "\\u002F")}/]`,
          message,
        })),
    ],
  },
});
const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join("|")})/`, message });
const storageAndApi = {
  group: ["@prisma/*", "pg", "pg-boss", "graphql", "type-graphql", "@apollo/*"],
  message: "Storage and the API belong to src.",
};

const english = {
  regex: "language/english",
  message: "Reach what depends on the language through a Language, from models/language/index.ts.",
};

/** Each folder or file of `root` imports only from the lines below its own. Each needs a line. */
function layers(root, lines, alsoForbidden) {
  const order = lines.map((line) => line.split(" "));
  const unplaced = readdirSync(new URL(root, import.meta.url)).find(
    (name) => !order.flat().includes(name),
  );
  if (unplaced) throw new Error(`Give ${root}/${unplaced} a line in eslint.config.js.`);
  const imported = (name) => (name.endsWith(".ts") ? name.replace(".ts", "\\.js$") : `${name}/`);
  return order.flatMap((line, place) =>
    line.flatMap((name) => {
      const above = order
        .slice(0, place + 1)
        .flat()
        .filter((other) => other !== name);
      const message = `${root}/${name} imports only from the lines below its own in eslint.config.js.`;
      // An import leaves its folder with one `../` for each level that its file is down.
      const upward = (prefix) => ({
        regex: `^${prefix}(${above.map(imported).join("|")})`,
        message,
      });
      const rule = (files, prefix) =>
        forbidImports(
          [files],
          [...(above.length > 0 ? [upward(prefix)] : []), ...alsoForbidden(name)],
        );
      if (name.endsWith(".ts")) return [rule(`${root}/${name}`, "\\./")];
      return [1, 2, 3, 4].map((depth) =>
        rule(`${root}/${name}${"/*".repeat(depth)}`, `(\\.\\./){${depth}}`),
      );
    }),
  );
}

export default defineConfig(
  globalIgnores(["dist", "**/generated"]),
  js.configs.recommended,
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-unused-vars": [
        "error",
        { argsIgnorePattern: "^_", ignoreRestSiblings: true },
      ],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  {
    // Numeric loops index typed arrays within bounds that the compiler cannot follow.
    files: ["models/**", "bench/**", "scripts/**", "test/**"],
    rules: { "@typescript-eslint/no-non-null-assertion": "off" },
  },
  {
    files: ["test/**", "**/*.js", "*.config.ts", "models/compute/wasm/assembly/**"],
    extends: [tseslint.configs.disableTypeChecked],
    rules: { "no-undef": "off" },
  },
  {
    files: ["src/**", "models/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        {
          property: "normalize",
          message: "It can take quadratic time. Use inForm, from models/text/unicode.ts.",
        },
      ],
    },
  },
  { files: ["src/web/**"], extends: [reactHooks.configs.flat.recommended] },
  layers(
    "src",
    [
      "cli web",
      "demo",
      "server",
      "http graphql worker",
      "privacy backup oversight",
      "activities sheets",
      "intake",
      "courses platforms",
      "scoring",
      "training",
      "grading",
      "passback teams",
      "submissions",
      "questions webhooks",
      "events pictures",
      "access",
      "engine files",
      "runtime",
      "markup",
    ],
    () => [english],
  ),
  layers(
    "models",
    [
      "index.ts",
      "pipeline",
      "members model-file",
      "calibration guards rubric",
      "blend feedback flags meaning selection values wording",
      "compute judge language",
      "evaluation features network readings",
      "text",
      "cancellation.ts model.ts scale.ts schemas.ts subprocess.ts",
      "errors.ts package-root.ts prediction.ts question.ts random.ts",
    ],
    (name) => [
      folders(["src", "lti"], "models is a library of its own."),
      storageAndApi,
      { group: ["express", "ltijs"], message: "models serves no HTTP." },
      ...(name === "language" ? [] : [english]),
    ],
  ),
  forbidImports(
    ["lti/**"],
    [
      folders(["src", "models"], "lti knows only the protocol."),
      storageAndApi,
      { regex: "^ltijs/", message: "Use ltijs through its public API." },
    ],
    ["lti/sandbox/**"],
  ),
  forbidImports(
    ["lti/sandbox/*"],
    [{ regex: "^(\\.\\./|ltijs$)", message: "The sandbox shares no code with the tool." }],
  ),
  forbidImports(
    ["lti/sandbox/*/*"],
    [{ regex: "^(\\.\\./\\.\\./|ltijs$)", message: "The sandbox shares no code with the tool." }],
  ),
);
