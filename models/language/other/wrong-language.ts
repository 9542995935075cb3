import { lazy } from "../../text/lazy.js";
import type { TokenisedText } from "../../text/tokens.js";

/** Fewer words may be a name or a borrowed term. */
const FEWEST_WORDS = 5;
/** Of the likeliest language's score. Neighbours such as Danish and Norwegian score nearly alike. */
const NEARLY_AS_LIKELY = 0.9;
/** The detector knows Norwegian by one tag, and Filipino as Tagalog. */
const KNOWN_AS: Record<string, string> = { nb: "no", nn: "no", fil: "tl" };

const detector = lazy(async () => (await import("eld/extrasmall")).eld);

/** Whether a text is in another language. Nothing is, for a language that the detector does not know. */
export async function openForeignCheck(tag: string): Promise<(answer: TokenisedText) => boolean> {
  const eld = await detector();
  const own = KNOWN_AS[tag] ?? tag;
  if (!Object.values(eld.info().Languages).includes(own)) return () => false;
  return ({ text, tokens }) => {
    if (tokens.filter(({ kind }) => kind === "word").length < FEWEST_WORDS) return false;
    const found = eld.detect(text);
    const scores = found.getScores();
    return found.isReliable() && (scores[own] ?? 0) < NEARLY_AS_LIKELY * scores[found.language]!;
  };
}
