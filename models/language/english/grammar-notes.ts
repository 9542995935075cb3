import type { Lint, Linter, Suggestion } from "harper.js";
import type { Range, WritingNote } from "../../prediction.js";
import { lazy } from "../../text/lazy.js";
import { splitSentences } from "./sentences.js";

const BATCH_LENGTH = 2000;
/** Harper's cost grows fast with the length of a word, and it would correct masks. */
const NOT_PROSE = /\S{40,}|@[A-Z]{2,}\d+/g;

const SPELLING_KINDS = new Set(["Spelling", "Typo", "BoundaryError"]);
/**
 * Of Harper's rules, those that were nearly always right about students' essays, in the fault and in
 * its correction. docs/accuracy.md has the figures. Its speller is left out too: it knows one dialect
 * at a time, and takes seconds over gibberish.
 */
const TRUSTED_RULES = `
  AllThough AllowTo AnA AWhile CapitalizePersonalPronouns EachAndEveryOne EachOthersPossessive
  ElsePossessive Everyday Everyone EveryTime GetRidOf InflectedVerbAfterTo ItsContraction
  LetsConfusion Myself Nobody Nothing Nowadays OpenCompounds PronounInflectionBe
  PronounVerbAgreement RegularIrregulars RepeatedWords SentenceCapitalization Somebody Someone
  ThenThan ThereIsAgreement ThereOwn ThereToTheir ToTo ToTooIdioms WasAloud WayTooAdjective
  WereWhere Without WorseOrWorst Yourself`
  .trim()
  .split(/\s+/);

/** Harper takes seconds to start and about 270 MB, so only a thread that writes notes loads it. */
const harper = lazy(async (): Promise<Linter> => {
  const { LocalLinter } = await import("harper.js");
  const { slimBinary } = await import("harper.js/slimBinary");
  const linter = new LocalLinter({ binary: slimBinary });
  const rules = Object.keys(await linter.getDefaultLintConfig());
  await linter.setLintConfig(
    Object.fromEntries(rules.map((rule) => [rule, TRUSTED_RULES.includes(rule)])),
  );
  return linter;
});

/** Reads a few sentences at a time, and stops once it has `enough` notes. */
export async function grammarNotes(text: string, enough: number): Promise<WritingNote[]> {
  const notes: WritingNote[] = [];
  for (const { start, end } of batchesOf(text)) {
    if (notes.length >= enough) break;
    const written = text.slice(start, end);
    const prose = written.replace(NOT_PROSE, (run) => "Sam".padEnd(run.length));
    for (const lint of await (await harper()).lint(prose, { language: "plaintext" })) {
      const note = toNote(lint);
      lint.free();
      const noted = written.slice(note.start, note.end);
      // A stray "an" is more often "and" than "a".
      const isDoubtful = note.suggestions.length === 0 || noted.toLowerCase() === "an";
      if (!isDoubtful && prose.slice(note.start, note.end) === noted) {
        notes.push({ ...note, start: start + note.start, end: start + note.end });
      }
    }
  }
  return notes;
}

function batchesOf(text: string): Range[] {
  const batches: Range[] = [];
  for (const { start, end } of splitSentences(text)) {
    const last = batches.at(-1);
    if (last && end - last.start <= BATCH_LENGTH) last.end = end;
    else batches.push({ start, end });
  }
  return batches;
}

function toNote(lint: Lint): WritingNote {
  const { start, end } = lint.span();
  return {
    start,
    end,
    kind: SPELLING_KINDS.has(lint.lint_kind()) ? "SPELLING" : "GRAMMAR",
    message: lint.message().replace(/`([^`]*)`/g, "“$1”"),
    suggestions: lint
      .suggestions()
      .map((suggestion) => rewrite(lint.get_problem_text(), suggestion)),
  };
}

/** Harper's SuggestionKind for text that goes after the noted words instead of replacing them. */
const INSERT_AFTER: number = 2;

function rewrite(noted: string, suggestion: Suggestion): string {
  const kind: number = suggestion.kind();
  return (kind === INSERT_AFTER ? noted : "") + suggestion.get_replacement_text();
}
