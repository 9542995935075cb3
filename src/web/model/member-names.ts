const NAMES: Record<string, string | undefined> = {
  "answer-key": "the match with the answer key",
  reader: "the reader, which checks what an answer states or denies",
  "essay-prior": "the general measure of an essay",
  "kernel-ridge": "the likeness to marked answers",
  "boosted-trees": "the measures of the writing",
  ease: "the length, grammar and telling words of the writing",
  "reader-network": "the network that learns from the reader",
  bert: "BERT",
  judge: "the judge",
};

/** A member of the blend, as it reads after "Weight of". */
export const describeMember = (name: string) => NAMES[name] ?? `the ${name} network`;
