/** The parts of node-llama-cpp that are used here. It is an optional peer, so its own types may be absent. */
import { judgeDown } from "./connection.js";

const PACKAGE = "node-llama-cpp";

export interface Sequence {
  readonly contextSize: number;
  readonly nextTokenIndex: number;
  adaptStateToTokens(tokens: number[], allowShift: boolean): Promise<void>;
  evaluate(tokens: number[], options: { grammarEvaluationState: object }): AsyncGenerator<number>;
  evaluateWithMetadata(
    tokens: number[],
    metadata: { probabilities: true },
  ): AsyncGenerator<{ token: number; probabilities: Map<number, number> }>;
}

export interface LlamaModel {
  readonly tokenizer: unknown;
  readonly trainContextSize: number;
  detokenize(tokens: number[]): string;
  createContext(options: { contextSize: number; threads?: number }): Promise<{
    getSequence(): Sequence;
  }>;
}

type Turn = { type: "system" | "user"; text: string } | { type: "model"; response: string[] };

export interface LlamaPackage {
  getLlama(options: { build: "never"; logLevel: "error"; maxThreads?: number }): Promise<{
    loadModel(options: { modelPath: string }): Promise<LlamaModel>;
    createGrammarForJsonSchema(schema: object): Promise<object>;
  }>;
  resolveChatWrapper(
    model: LlamaModel,
    options: { warningLogs: false; customWrapperSettings: object },
  ): {
    generateContextState(options: { chatHistory: Turn[] }): {
      contextText: { tokenize(tokenizer: unknown): number[] };
    };
  };
  LlamaGrammarEvaluationState: new (options: { model: LlamaModel; grammar: object }) => object;
}

export async function importLlama(): Promise<LlamaPackage> {
  try {
    return (await import(PACKAGE)) as LlamaPackage;
  } catch (error) {
    const { code = "it failed to load" } = error as NodeJS.ErrnoException;
    throw judgeDown(
      `A judge in a .gguf file needs the package ${PACKAGE} (${code}). Run "npm install ${PACKAGE}" beside Comarker.`,
    );
  }
}
