const LONGEST = 60;
const NOTHING = String.raw`(?:answer|response|submission|text|entry)`;
/** "None", "nothing" and "Na" may each be the answer. */
const PLACEHOLDER = new RegExp(
  String.raw`^[\s([<*-]*(?:(?:empty|blank|no|missing) ${NOTHING}(?: (?:was )?(?:given|provided|submitted|entered))?` +
    String.raw`|n/a|not (?:answered|submitted|attempted)|unanswered|left blank|(?<=[([<])(?:blank|empty)` +
    String.raw`|(?:type|write|enter) your ${NOTHING} here|keine (?:antwort|abgabe)|sin respuesta|pas de réponse)[\s)\]>*.!-]*$`,
  "iu",
);
const DASHES_OR_DOTS = /^[\s\p{Pd}_.…?]+$/u;

/** What an export or a student puts where there is no answer. */
export const isPlaceholder = (text: string): boolean =>
  text.length <= LONGEST && (PLACEHOLDER.test(text) || DASHES_OR_DOTS.test(text));
