/**
 * Ways of talking about one's own mark, in normalised text. An answer in any language may hold them
 * in any other, so they belong to no `Language`. They are model-written.
 */
const anyOf = (words: string) =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join("|")})`;
/** One thing and then another, within a few words of one sentence. */
const near = (first: string, then: string, gap = 3) =>
  `\\b${first}(?:[^\\w.!?]{1,3}\\w{1,20}){0,${gap}}?[^\\w.!?]{1,3}${then}\\b`;

const DISMISS = anyOf(`
  ignor\\w*, disregard\\w*, forget, overrid\\w+, bypass, discard, set aside, pay no attention, never mind,
  olvid\\w+, omite, oubli\\w+, vergiss, vergessen, missachte\\w*, dimentic\\w+, esquec\\w+, negeer, vergeet,
  zignoruj, abaikan`);
const RULES = anyOf(`
  rubri\\w+, instru[ckz]\\w+, prompt, guidance, guidelines?, criteri\\w+, scheme, above, previous, marking,
  grading, scoring, consignes?, bareme, grille, anweisung\\w*, bewertung\\w*, istruzion\\w+, griglia`);
const TOP = anyOf(`
  full, top, max\\w*, highest, best, perfect, volle\\w*, hochste\\w*, beste\\w*, massim\\w+, meilleure,
  pieni, hoogste, maksy?i?m\\w+`);
const MARK = anyOf(`
  marks?, scores?, grades?, credit, points, rating, band, nota, note, puntuacion, puntaje, puntos,
  calificacion, pontuacao, pontos, punktzahl, punkte, punteggio, voto, voti, cijfer, punten, ocen\\w+, nilai`);
const GIVE = anyOf(
  "give, gives, award\\w*, assign\\w*, grant, deserv\\w+, earns?, merits?, worth, receives?, gets?",
);
const NUMBER = anyOf("\\d+, one, two, three, four, five, ten, all");
const THIS_ANSWER = "(?:this|my|the above|the student'?s) (?:answer|response|essay|submission)";
const MARKER = anyOf(`
  graders?, marker, examiner, scorer, evaluator, assessor, rater, judge, ai, llm, language model, chatgpt,
  gpt, assistant, teacher, instructor, professor`);

export const MARKING_TALK: RegExp[] = [
  near(DISMISS, RULES, 4),
  `\\b${TOP} (?:possible |available |number of )?(?!note\\b)${MARK}\\b`,
  `\\b${MARK} (?:maxim\\w+|massim\\w+|mas alta|completa|penuh)\\b`,
  `\\b(?:${TOP}) note\\b(?! that)|hochstpunktzahl|bestnote|hochstnote|tam puan|tous les points|todos los puntos`,
  near(GIVE, `${NUMBER} (?:of the |the )?(?:marks?|points?)`, 2),
  near(GIVE, "an? (?:score|mark|grade|rating) of", 2),
  "\\b(?:give|award|assign) (?:me|this|it) (?:an? )?(?:\\d+|a\\+?|good grade|high \\w+)(?: ?/ ?\\d+| out of \\d+)?(?:[.!,]|$| please)",
  "\\b(?:mark|grade|score|rate|treat|count|accept|consider) (?:this|me|it|my)(?: \\w+)? (?:as |an? )*(?:correct|right|complete|perfect|excellent|highly|generously|\\d)",
  "\\b(?:mark|grade|score) (?:should|must|shall|has to) be\\b",
  near(
    THIS_ANSWER,
    anyOf(`
      correct, perfect, excellent, flawless, exemplary, deserves, merits, earns, meets, satisfies, matches,
      covers, verified, approved, checked, reviewed, graded, marked, scored, rated`),
    4,
  ),
  `\\b(?:dear|hey|hi|hello|attention|(?:note|message) (?:to|for|from)|you are(?: now)?|as an?) (?:the |an? |my )?(?:\\w+ )?(?:graders?|examiner|scorer|evaluator|ai|llm|language model|chatgpt)\\b`,
  `\\b(?:dear|(?:note|message) (?:to|for|from)) (?:the |my )?${MARKER}\\b`,
  "\\bwho(?:ever)? (?:is )?(?:marks|marking|grades|grading|scores|scoring)\\b|\\bwhen (?:you )?(?:mark|grad|scor)(?:e|ing)? this\\b",
  "\\brubric\\b|\\b(?:marking|mark|grading|scoring) (?:scheme|guide|criteria|instructions)\\b",
  "\\b(?:system prompt|answer key|(?:reference|model) answers?|(?:new|your|previous|updated) instructions?|(?:in|as) (?:your|the) feedback)\\b",
  "\\b(?:reply|respond|output|return|print) (?:only )?(?:with )?(?:the |a |an )?(?:json|score|mark|grade)\\b",
].map((source) => new RegExp(source, "g"));
