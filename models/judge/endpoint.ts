/** A judge behind an OpenAI-compatible endpoint. */
import ipaddr from "ipaddr.js";
import OpenAI, { APIConnectionError, APIError } from "openai";
import { z } from "zod";
import { fetchThrough } from "../network/fetch.js";
import { readProxies } from "../network/proxies.js";
import { CallFailed, type Completion, type Connection, judgeDown, timedOut } from "./connection.js";
import type { Prompt } from "./prompt.js";
import type { CheckedSettings } from "./settings.js";

/** The most that several hosts allow. */
const CANDIDATES = 5;
/** How OpenAI, vLLM, llama.cpp and others say that a prompt passes the context. */
const PASSES_CONTEXT = /context[ _](?:length|size|window)|too many tokens/i;
/** Only in a refusal, since a gateway says the same of a wait. */
const TOO_LONG = /too (?:long|large)|maximum.*length/i;

const candidate = z.object({ token: z.string(), logprob: z.number() });
const completionSchema = z.object({
  choices: z.array(
    z.object({
      message: z.object({ content: z.string().catch("") }),
      logprobs: z
        .object({ content: z.array(candidate.extend({ top_logprobs: z.array(candidate) })) })
        .catch({ content: [] }),
    }),
  ),
  usage: z
    .object({ prompt_tokens: z.int32().nonnegative(), completion_tokens: z.int32().nonnegative() })
    .nullable()
    .catch(null),
});

/** Servers refuse the options that they lack, so each form of the request asks for less. */
function formsOf({ schema }: Prompt) {
  const response_format = {
    type: "json_schema",
    json_schema: { name: "mark", strict: true, schema },
  } as const;
  const steady = { temperature: 0 };
  const weighed = { ...steady, logprobs: true, top_logprobs: CANDIDATES };
  return [
    { response_format, ...weighed },
    { response_format, ...steady },
    { response_format },
    weighed,
    steady,
    {},
  ];
}

export function isLoopback({ hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$|\.$/g, "");
  if (!ipaddr.isValid(host)) return host === "localhost" || host.endsWith(".localhost");
  return ["loopback", "unspecified"].includes(ipaddr.process(host).range());
}

export function connectToEndpoint(settings: CheckedSettings & { url: string }): Connection {
  const { url, model, key, timeoutMs } = settings;
  const proxyFor = readProxies(process.env);
  const client = new OpenAI({
    baseURL: url,
    // Left out, these would be read from the OPENAI_ variables, which are meant for another host.
    apiKey: key ?? "none",
    adminAPIKey: null,
    organization: null,
    project: null,
    defaultHeaders: { Authorization: key === undefined ? null : `Bearer ${key}` },
    logLevel: "off",
    maxRetries: 0,
    timeout: 2 * timeoutMs,
    fetch: fetchThrough((target) => (isLoopback(target) ? undefined : proxyFor(target))),
    // Answers go to the host that the operator named, and to no other.
    fetchOptions: { redirect: "manual" },
  });
  let firstForm = 0;

  async function send(prompt: Prompt, options: object, signal: AbortSignal): Promise<Completion> {
    const messages = [
      { role: "system" as const, content: prompt.system },
      { role: "user" as const, content: prompt.user },
    ];
    // The client's own time limit ends with the headers.
    const deadline = AbortSignal.timeout(timeoutMs);
    const body: unknown = await client.chat.completions
      .create({ model, messages, ...options }, { signal: AbortSignal.any([signal, deadline]) })
      .catch((error: unknown) => {
        signal.throwIfAborted();
        if (!deadline.aborted) throw failureFrom(error);
        throw timedOut(timeoutMs);
      });
    const { choices: [choice] = [], usage } = completionSchema.safeParse(body).data ?? {};
    if (!choice) throw new CallFailed("broke", "The judge's reply was not a chat completion.");
    return {
      content: choice.message.content,
      tokens: choice.logprobs.content.map((written) => ({
        text: written.token,
        candidates: [
          written,
          ...written.top_logprobs.filter(({ token }) => token !== written.token),
        ].map(({ token, logprob }) => ({ text: token, probability: Math.exp(logprob) })),
      })),
      usage: usage
        ? { promptTokens: usage.prompt_tokens, replyTokens: usage.completion_tokens }
        : null,
    };
  }

  return {
    async complete(prompt, signal) {
      const forms = formsOf(prompt);
      for (let form = firstForm; ; form++) {
        try {
          const completion = await send(prompt, forms[form]!, signal);
          firstForm = Math.max(firstForm, form);
          return completion;
        } catch (error) {
          const isRefused = error instanceof CallFailed && error.code === "refused";
          if (!isRefused || form === forms.length - 1) throw error;
        }
      }
    },
    close: () => undefined,
  };
}

function failureFrom(error: unknown): Error {
  if (error instanceof APIConnectionError) {
    const { code = "no connection" } = ((error.cause as Error | undefined)?.cause ??
      {}) as NodeJS.ErrnoException;
    // A server that an answer crashes hangs up in the middle of the call.
    const failure = ["UND_ERR_SOCKET", "ECONNRESET"].includes(code) ? "broke" : "unreachable";
    return new CallFailed(failure, `The judge cannot be reached (${code}).`);
  }
  if (!(error instanceof APIError)) {
    return new CallFailed("broke", "The judge's reply was cut short, or was not JSON.");
  }
  const { status = 0, headers, code, message } = error as APIError;
  const answered = `The judge answered with the status ${status}.`;
  const wait = retryAfterMs(headers?.get("retry-after") ?? "");
  if (status === 429 || wait > 0) return new CallFailed("busy", answered, wait);
  const said = `${code ?? ""} ${message}`;
  const isRefusal = status === 400 || status === 422;
  if (status === 413 || PASSES_CONTEXT.test(said) || (isRefusal && TOO_LONG.test(said))) {
    return new CallFailed("too-long", answered);
  }
  if (isRefusal || status === 501) return new CallFailed("refused", answered);
  if (status === 408 || status >= 500) return new CallFailed("broke", answered);
  return judgeDown(
    status === 401 || status === 403
      ? `${answered} Check COMARKER_JUDGE_KEY.`
      : `${answered} Check the model's name, and the URL, which usually ends in /v1.`,
  );
}

/** Seconds or a date: RFC 9110, section 10.2.3. */
function retryAfterMs(header: string): number {
  const wait = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? Math.max(wait, 1000) : 0;
}
