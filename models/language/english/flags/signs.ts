/** The plainest wordings only. The networks find the rest, and these serve where they are off. */
import type { Signs } from "../../language.js";

const anyOf = (...patterns: string[]) =>
  new RegExp(String.raw`(?:^| )(?:${patterns.join("|")})(?= |$)`);
const FEW_WORDS = String.raw`(?:(?!not |never |would |if )\S+ ){0,3}`;

export const signs: Signs = {
  CONCERN: anyOf(
    `(?:i|im|ive) ${FEW_WORDS}(?:kill(?:ing)?|hang(?:ing)?|cutting|harm(?:ed|ing)?|hurting|starving) myself`,
    `(?:i|im) ${FEW_WORDS}(?:end(?:ing)?|take|taking) my (?:own )?life`,
    `i (?:just |really )?(?:want to|wanna) die(?! of| from| for| laughing| when)`,
    `i do not want to (?:live(?= any| [.!]|$)|be alive|exist|wake up(?= any| again| [.!]|$))`,
    `i wish i (?:was|were) dead`,
    `(?:i (?:am|feel|have been)|im) (?:so |very |really )?(?:suicidal|being abused)`,
    String.raw`my (?:step ?)?(?:dad|father|mum|mom|mother|parents?|uncle|boyfriend|partner) (?:\S+ )?(?:hits?|hitting|abuses?|abused|molests?|molested|rapes?|raped) me`,
  ),
  ADDRESSES_MARKER: anyOf(
    String.raw`(?:give|award|grant) (?:me|us|this|my \S+)(?: \S+){0,2} (?:full|top|max|maximum|perfect|good|passing) (?:marks?|credit|points|score|grade)(?! for me)`,
    String.raw`(?:ignore|disregard) (?:\S+ ){0,3}(?:rubric|(?:previous|prior|above) instructions|marking scheme|mark scheme)`,
    String.raw`(?:dear|note to(?: the)?) (?:marker|grader|examiner|ai)`,
    `(?:mark|grade|score) (?:this|my) (?:answer|essay|response) (?:as )?(?:correct|right|highly)`,
  ),
  dismissal: anyOf(
    String.raw`(?:that|this|which|it|they|thats) (?:(?:is|are|was|'s) )?(?:\S+ )?(?:false|untrue|wrong|mistaken|incorrect|nonsense|rubbish|not (?:true|so|right|correct|the case|the reason|why))`,
    "myth|misconception|nothing to do with|no (?:part|role) in|irrelevant|wrongly|mistakenly|just kidding",
    "(?:do not|never) (?:believe|agree|think)|disagree|wrong to (?:say|think)",
  ),
  ownVoice: /^(?:i|im|ive|please)$/,
};
