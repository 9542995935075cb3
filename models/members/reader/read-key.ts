/** Corrects the likeness of an answer to the key by what the reader infers from it. */
import { damagedFile } from "../../errors.js";
import { mean } from "../../features/statistics.js";
import { infer, inferWhere, inReplyTo, isDenial, type Inference } from "../../meaning/inference.js";
import { creditWords } from "../../meaning/meaning.js";
import { passageOn, textOf } from "../../meaning/passages.js";
import type { Verdict } from "../../prediction.js";
import type { Batch } from "../../readings/batch.js";
import { rangeOf, scoreFindings } from "../answer-key/answer-key.js";
import type { Statement } from "../answer-key/expectation.js";
import { openFindings, type Finding, type Findings } from "../answer-key/findings.js";
import type { FittedMember, Setting } from "../member.js";

// Chosen on the training rows of SciEntsBank, and on model-written paraphrases and near misses.
/** What likeness keeps when the reader finds nothing stated. */
const KEPT_UNSTATED = 0.8;
/** How much of the credit that likeness withheld a statement wins back. */
const WON_BY_STATING = 0.7;
/** Less than all, since the reader is sometimes wrong, and a person will look. */
const LOST_BY_CONTRADICTING = 0.7;
/** The shares beyond which a verdict is right nine times in ten. docs/accuracy.md has the figures. */
const SURELY_MET = 0.92;
const SURELY_MISSED = 0.005;

/** With less credit and less doubt than these, a second reading could change little. */
const LEAST_WORTH_CHECKING = { share: 0.25, contradicts: 0.3 };
const MOST_REFERENCES_READ = 2;
const MOST_CLAIMS_READ = 6;

interface ReadFinding extends Finding {
  contradicted: boolean;
}

interface Claim {
  answer: number;
  finding: Finding;
  sentences: Statement[];
  passage: string;
  claim: string;
}

export async function openReader(setting: Setting): Promise<FittedMember> {
  const { question, language, reader } = setting;
  if (!reader) throw damagedFile();
  const findIn = await openFindings(setting);
  const inReply = inReplyTo(question, language);

  /** A model essay's sentences are not claims that another essay should make. */
  function claimsOn({ answer: said, references, points }: Findings, answer: number, text: string) {
    const nearest = references.toSorted((a, b) => b.share - a.share);
    const read = [
      ...nearest.slice(0, question.kind === "essay" ? 0 : MOST_REFERENCES_READ),
      ...points,
    ];
    if (said.length === 0) return [];
    return read
      .filter(({ isExact }) => !isExact)
      .flatMap((finding) =>
        finding.expected.statements.slice(0, MOST_CLAIMS_READ).map((statement): Claim => {
          const sentences = passageOn(statement.vector, said);
          const claim = textOf(finding.expected.text, [statement]);
          return { answer, finding, sentences, passage: textOf(text, sentences), claim };
        }),
      );
  }

  const read = async (batch: Batch): Promise<Findings<ReadFinding>[]> => {
    const found = await findIn(batch);
    const claims = found.flatMap((each, index) => claimsOn(each, index, batch.texts[index]!));
    const replies = await infer(reader, batch, claims.map(inReply));
    const alone = await inferWhere(reader, batch, claims, (at) => {
      const { states, contradicts } = replies[at]!;
      const share = withStatement(claims[at]!.finding.share, Math.sqrt(states));
      return share > LEAST_WORTH_CHECKING.share || contradicts > LEAST_WORTH_CHECKING.contradicts;
    });
    const weigh = (finding: Finding) =>
      weighed(
        finding,
        claims.flatMap((claim, at) =>
          claim.finding === finding ? { ...claim, reply: replies[at]!, alone: alone[at]! } : [],
        ),
      );
    return found.map(({ answer, references, points }) => ({
      answer,
      references: references.map(weigh),
      points: points.map(weigh),
    }));
  };

  /** The change is credited to the words of the passages that were read. */
  function weighed(
    finding: Finding,
    claims: (Claim & { reply: Inference; alone: Inference })[],
  ): ReadFinding {
    if (claims.length === 0) return { ...finding, contradicted: false };
    // The root, since even a slight chance of entailment goes with a right answer.
    const stated = finding.hasWrongValue
      ? 0
      : mean(claims.map(({ reply }) => Math.sqrt(reply.states)));
    // A long reference has sentences on sides of its subject that an answer does not touch, and
    // the reader takes those for contradictions.
    const denied = mean(claims.map(({ alone }) => alone.contradicts)) / claims.length;
    const share = withStatement(finding.share, stated) * (1 - LOST_BY_CONTRADICTING * denied);
    const sentences = claims.flatMap((claim) => claim.sentences);
    const change = (share - finding.share) / sentences.length;
    const denial = claims.find(({ alone, reply }) => isDenial(alone, reply));
    const isLike = finding.share > 0 && finding.passage.length > 0;
    return {
      ...finding,
      share,
      spans: [
        ...finding.spans,
        ...sentences.flatMap((each) => creditWords(each, change, language)),
      ],
      passage: isLike ? finding.passage : (denial ?? claims[0]!).sentences,
      contradicted: denial !== undefined,
    };
  }

  const known = new WeakMap<Batch, ReturnType<typeof read>>();
  const readOnce = (batch: Batch) => known.get(batch) ?? known.set(batch, read(batch)).get(batch)!;
  return scoreFindings(setting, readOnce, verdictOf);
}

const withStatement = (likeness: number, stated: number) =>
  likeness * (KEPT_UNSTATED + (1 - KEPT_UNSTATED) * stated) +
  WON_BY_STATING * stated * (1 - likeness);

function verdictOf({ share, passage, contradicted }: ReadFinding): Verdict {
  return {
    probability: share,
    evidence: share > 0 || contradicted ? rangeOf(passage) : null,
    isSure: share >= SURELY_MET || share <= SURELY_MISSED,
    contradicted,
  };
}
