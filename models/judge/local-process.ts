/** Runs a GGUF model on one prompt at a time, and reads again only what differs from the last. */
import { serve } from "../subprocess.js";
import { CallFailed, type Completion, judgeDown, type WrittenToken } from "./connection.js";
import { importLlama } from "./llama.js";
import type { Prompt } from "./prompt.js";

export interface LocalRequest {
  path: string;
  threads: number | undefined;
  contextTokens: number;
  prompt: Prompt;
}

/** The reply is begun for the model, so that its next token is the mark. */
const OPENING = '{"score": ';
const MOST_TOKENS_IN_A_MARK = 6;
const MOST_TOKENS_IN_A_REPLY = 1_024;
const CANDIDATES = 12;

async function load({ path, threads, contextTokens }: LocalRequest) {
  const library = await importLlama();
  try {
    const llama = await library.getLlama({
      build: "never",
      logLevel: "error",
      maxThreads: threads,
    });
    const model = await llama.loadModel({ modelPath: path });
    const contextSize = Math.min(contextTokens, model.trainContextSize);
    const sequence = (await model.createContext({ contextSize, threads })).getSequence();
    const chat = library.resolveChatWrapper(model, {
      warningLogs: false,
      customWrapperSettings: {
        jinjaTemplate: { reasoning: false },
        qwen: { thoughts: "discourage" },
      },
    });
    return { library, llama, model, sequence, chat };
  } catch (error) {
    throw judgeDown(`The judge in ${path} did not load: ${(error as Error).message}`);
  }
}
type Loaded = Awaited<ReturnType<typeof load>>;

/** Keeps what the sequence shares with `tokens`, and gives the rest. One is left to predict from. */
async function unread({ sequence }: Loaded, tokens: number[]): Promise<number[]> {
  await sequence.adaptStateToTokens(tokens.slice(0, -1), false);
  return tokens.slice(sequence.nextTokenIndex);
}

async function writeMark(loaded: Loaded, tokens: number[]): Promise<WrittenToken[]> {
  const { model, sequence } = loaded;
  const written: WrittenToken[] = [];
  const steps = sequence.evaluateWithMetadata(await unread(loaded, tokens), {
    probabilities: true,
  });
  for await (const { token, probabilities } of steps) {
    const candidates: WrittenToken["candidates"] = [];
    // They come likeliest first.
    for (const [other, probability] of probabilities) {
      if (candidates.push({ text: model.detokenize([other]), probability }) === CANDIDATES) break;
    }
    const text = model.detokenize([token]);
    written.push({ text, candidates });
    if (!/^[\d.-]+$/.test(text) || written.length === MOST_TOKENS_IN_A_MARK) break;
  }
  return written;
}

async function writeReply(loaded: Loaded, tokens: number[], schema: object): Promise<number[]> {
  const { library, llama, model, sequence } = loaded;
  const grammar = await llama.createGrammarForJsonSchema(schema);
  const grammarEvaluationState = new library.LlamaGrammarEvaluationState({ model, grammar });
  const reply: number[] = [];
  const steps = sequence.evaluate(await unread(loaded, tokens), { grammarEvaluationState });
  for await (const token of steps) {
    if (reply.push(token) === MOST_TOKENS_IN_A_REPLY) break;
    // The package's grammars go on with blank lines after the object, and a string holds no line break.
    if (/\}\n\n/.test(model.detokenize(reply.slice(-4)))) break;
  }
  return reply;
}

async function complete(loaded: Loaded, { system, user, schema }: Prompt): Promise<Completion> {
  const { model, sequence, chat } = loaded;
  // The messages are tokenised as plain text, so none of them can end its turn.
  const tokensBefore = (reply: string) =>
    chat
      .generateContextState({
        chatHistory: [
          { type: "system", text: system },
          { type: "user", text: user },
          { type: "model", response: [reply] },
        ],
      })
      .contextText.tokenize(model.tokenizer);
  const opened = tokensBefore(OPENING);
  if (opened.length + MOST_TOKENS_IN_A_REPLY >= sequence.contextSize) {
    throw new CallFailed("too-long", "The prompt passes the judge's context.");
  }

  const mark = await writeMark(loaded, opened);
  const score = Number.parseFloat(mark.map(({ text }) => text).join(""));
  const isAll = Number.isNaN(score) || Object.keys(schema.properties).length === 1;
  const withScore = { ...schema, properties: { ...schema.properties, score: { const: score } } };
  const reply = isAll ? [] : await writeReply(loaded, tokensBefore(""), withScore);
  const written = model.detokenize(reply).trimEnd();
  return {
    // A reply that ran out of room still has its mark.
    content: written.endsWith("}") ? written : JSON.stringify({ score }),
    tokens: [{ text: OPENING, candidates: [] }, ...mark],
    usage: { promptTokens: opened.length, replyTokens: reply.length || mark.length },
  };
}

let loading: Promise<Loaded> | undefined;

// Ctrl-C and a service manager signal the whole process group. The parent decides when we stop.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
serve(async (request: LocalRequest) => complete(await (loading ??= load(request)), request.prompt));
