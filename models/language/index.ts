/** The languages that can be scored. The rest of the models reach one only from here. */
import { lazy } from "../text/lazy.js";
import { english } from "./english/index.js";
import type { Language, LanguageFlags } from "./language.js";
import { otherLanguage } from "./other/index.js";

export type { Language, LanguageFlags };

export const DEFAULT_LANGUAGE: Language = english;

const LONGEST_TAG = 35;
const others = new Map<string, Language>();
const names = lazy(() => new Intl.DisplayNames("en", { type: "language", fallback: "none" }));

/** The language of a BCP 47 tag, if that names one. English is the same in every region. */
export function findLanguage(tag: string): Language | undefined {
  if (/^en(?:-|$)/i.test(tag)) return english;
  if (tag.length > LONGEST_TAG) return undefined;
  let locale: Intl.Locale;
  try {
    locale = new Intl.Locale(tag);
    if (!names().of(locale.language)) return undefined;
  } catch {
    return undefined;
  }
  if (locale.language === "en") return english;
  if (!others.has(locale.baseName)) others.set(locale.baseName, otherLanguage(locale));
  return others.get(locale.baseName);
}

/** Makes something once for each language, such as a cache of what was found in its texts. */
export function cachedByLanguage<T>(make: (language: Language) => T): (language: Language) => T {
  const made = new Map<string, T>();
  return (language) => {
    if (!made.has(language.tag)) made.set(language.tag, make(language));
    return made.get(language.tag)!;
  };
}
