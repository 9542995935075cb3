import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { isHostRule } from "../../lti/address-policy.js";
import { ModelError } from "../../models/errors.js";
import { type ProxyChoice, readProxies } from "../../models/network/proxies.js";
import { AppError } from "./errors.js";
import { readResources, setVariables } from "./resources.js";
import { keptSecret } from "./secret.js";

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
const SHORTEST_SECRET = 16;

function wholeNumber(least: number, most: number) {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number({ error }).int().min(least).max(most);
}

const publicUrl = z
  .url({ protocol: /^https?$/, abort: true, error: "must start with https:// or http://" })
  .transform((text) => new URL(text))
  .refine((url) => url.href === url.origin + url.pathname, "must have no query, fragment or user")
  .transform((url) => url.href.replace(/\/+$/, ""));

const hostRules = z
  .string()
  .transform((list) => list.split(/[\s,]+/).filter(Boolean))
  .refine((rules) => rules.every(isHostRule), "must list host names, addresses or CIDR ranges");

/** docs/operations.md has a row for each of these, and a test keeps it so. */
export const variablesSchema = z.object({
  PORT: wholeNumber(0, 65_535).default(3000),
  COMARKER_HOST: z.string().trim().default("127.0.0.1"),
  COMARKER_PUBLIC_URL: publicUrl.optional(),
  COMARKER_DATA_DIR: z.string().default("comarker-data"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgres:// or postgresql://")
    .optional(),
  COMARKER_DATABASE_CONNECTIONS: wholeNumber(2, 1000).default(10),
  COMARKER_SECRET: z
    .string()
    .trim()
    .min(SHORTEST_SECRET, `must have at least ${SHORTEST_SECRET} characters`)
    .optional(),
  COMARKER_PRIVATE_LMS_HOSTS: hostRules.default([]),
  COMARKER_PRIVATE_WEBHOOK_HOSTS: hostRules.default([]),
  COMARKER_LMS_TIMEOUT_MS: wholeNumber(100, 120_000).default(15_000),
  COMARKER_THREADS: wholeNumber(1, 1024).default(availableParallelism()),
  COMARKER_REQUESTS_PER_MINUTE: wholeNumber(1, 1e9).default(1200),
  COMARKER_KEY_REQUESTS_PER_MINUTE: wholeNumber(1, 1e9).default(12_000),
  COMARKER_RETENTION_DAYS: wholeNumber(1, 36_500).optional(),
  COMARKER_JUDGE_MONTHLY_CALLS: wholeNumber(1, 1e9).optional(),
  COMARKER_JUDGE_MONTHLY_TOKENS: wholeNumber(1, 1e15).optional(),
  COMARKER_LOG_LEVEL: z
    .enum(LOG_LEVELS, { error: `must be one of ${LOG_LEVELS.join(", ")}` })
    .default("info"),
});

function parseVariables(env: NodeJS.ProcessEnv) {
  const parsed = variablesSchema.safeParse(setVariables(env));
  if (parsed.success) return parsed.data;
  // The values are left out, since one may be a password.
  const problems = parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`);
  throw new AppError("INVALID_SETTING", [...new Set(problems)].join(" "));
}

function proxiesIn(env: NodeJS.ProcessEnv): ProxyChoice {
  try {
    return readProxies(env);
  } catch (error) {
    throw error instanceof ModelError ? new AppError("INVALID_SETTING", error.message) : error;
  }
}

function requireSecret(): never {
  throw new AppError(
    "INVALID_SETTING",
    "COMARKER_SECRET is required with DATABASE_URL. Give every process the same one, such as the output of `openssl rand -base64 32`.",
  );
}

export const localUrl = (port: number) => `http://localhost:${port}`;

/** Checks every setting, and makes the data folder and its secret if they are needed. */
export function readSettings(env: NodeJS.ProcessEnv) {
  const variables = parseVariables(env);
  const dataDir = resolve(variables.COMARKER_DATA_DIR);
  const databaseUrl = variables.DATABASE_URL;
  return {
    port: variables.PORT,
    host: variables.COMARKER_HOST,
    /** It has no trailing slash. */
    publicUrl: variables.COMARKER_PUBLIC_URL ?? localUrl(variables.PORT),
    dataDir,
    databaseUrl,
    databaseConnections: variables.COMARKER_DATABASE_CONNECTIONS,
    privateLmsHosts: variables.COMARKER_PRIVATE_LMS_HOSTS,
    privateWebhookHosts: variables.COMARKER_PRIVATE_WEBHOOK_HOSTS,
    proxyFor: proxiesIn(env),
    lmsTimeoutMs: variables.COMARKER_LMS_TIMEOUT_MS,
    threads: variables.COMARKER_THREADS,
    requestsPerMinute: variables.COMARKER_REQUESTS_PER_MINUTE,
    keyRequestsPerMinute: variables.COMARKER_KEY_REQUESTS_PER_MINUTE,
    retentionDays: variables.COMARKER_RETENTION_DAYS,
    logLevel: variables.COMARKER_LOG_LEVEL,
    resources: readResources(env),
    judgeCaps: {
      calls: variables.COMARKER_JUDGE_MONTHLY_CALLS,
      tokens: variables.COMARKER_JUDGE_MONTHLY_TOKENS,
    },
    secret: variables.COMARKER_SECRET ?? (databaseUrl ? requireSecret() : keptSecret(dataDir)),
  };
}

export type Settings = ReturnType<typeof readSettings>;
