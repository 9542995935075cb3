// No launch says what a course's language is: its locale may be only that of one person's menus.
import { DEFAULT_LANGUAGE, findLanguage } from "../../models/language/index.js";
import type { Principal } from "../access/principal.js";
import type { Transaction } from "../runtime/db/database.js";

const ENOUGH_TO_TELL = 1_000;

/** Moodle writes `pt_br`, and both LMSs have variants of their own, such as `de_du` and `da-x-k12`. */
export function languageOfLocale(locale: string | undefined): string | null {
  const [language = "", region = ""] = locale?.split(/[-_]/) ?? [];
  const regions = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const isRegion = /^[a-z]{2}$/i.test(region) && regions.of(region.toUpperCase()) !== undefined;
  return findLanguage(isRegion ? `${language}-${region}` : language)?.tag ?? null;
}

/**
 * For a new question that names none: that of the course's latest question, and else English. The
 * launch's language, or English, takes its place only if the question's own words are in it.
 */
export async function defaultLanguage(
  db: Transaction,
  { session }: Pick<Principal, "session">,
  courseId: string | null,
  { text, references }: { text?: unknown; references?: unknown },
): Promise<string> {
  const latest =
    courseId === null
      ? null
      : await db.question.findFirst({
          where: { assignment: { courseId } },
          orderBy: { id: "desc" },
          select: { current: { select: { language: true } } },
        });
  const usual = latest?.current.language ?? DEFAULT_LANGUAGE.tag;
  const likely = new Set([usual, session?.locale ?? usual, DEFAULT_LANGUAGE.tag]);
  if (likely.size === 1) return usual;
  const words = [text, references].flat().filter((each) => typeof each === "string");
  const { eld } = await import("eld/extrasmall");
  const found = eld.detect(words.join(" ").slice(0, ENOUGH_TO_TELL));
  const isWrittenIn = (tag: string) => new Intl.Locale(tag).language === found.language;
  return (found.isReliable() ? [...likely].find(isWrittenIn) : undefined) ?? usual;
}
