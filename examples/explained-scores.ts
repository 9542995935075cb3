// From an API key to explained scores, against a running server:
//   COMARKER_KEY=$(npx comarker api-key create --name example) npx tsx examples/explained-scores.ts
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const { COMARKER_URL = "http://localhost:3000", COMARKER_KEY = "" } = process.env;

async function ask<Data>(query: string, variables: object = {}): Promise<Data> {
  const response = await fetch(`${COMARKER_URL}/graphql`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${COMARKER_KEY}` },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = (await response.json()) as {
    data: Data;
    errors?: { message: string }[];
  };
  if (errors) throw new Error(errors.map(({ message }) => message).join("\n"));
  return data;
}

const { assignment } = await ask<{ assignment: { id: string; questions: [{ id: string }] } }>(`
  mutation {
    assignment: createAssignment(
      input: { title: "Seasons", kind: SHORT_ANSWER, question: "Why does Earth have seasons?", maxScore: 3 }
    ) { id questions { id } }
  }`);

const { run } = await ask<{ run: { id: string } }>(
  `mutation ($assignmentId: ID!, $questionId: ID!, $file: FileInput!) {
    importExamples(questionId: $questionId, file: $file, columns: { text: 1, score: 2 }) { added }
    run: trainModel(assignmentId: $assignmentId) { id }
  }`,
  {
    assignmentId: assignment.id,
    questionId: assignment.questions[0].id,
    file: { base64: readFileSync(new URL("seasons.csv", import.meta.url), "base64") },
  },
);

for (;;) {
  const { trainingRun } = await ask<{ trainingRun: { status: string; errorMessage: string } }>(
    "query ($id: ID!) { trainingRun(id: $id) { status errorMessage } }",
    { id: run.id },
  );
  if (trainingRun.status === "FAILED") throw new Error(trainingRun.errorMessage);
  if (trainingRun.status === "SUCCEEDED") break;
  await sleep(500);
}

interface Prediction {
  score: number;
  confidence: number;
  explanation: { spans: { start: number; end: number; contribution: number }[] };
}

for (const text of [
  "The axis is tilted, so each half of the Earth gets more direct sunlight for part of the year.",
  "The Earth is closer to the Sun in summer.",
]) {
  const { scoreText } = await ask<{ scoreText: Prediction }>(
    `query ($id: ID!, $text: String!) {
      scoreText(assignmentId: $id, text: $text) {
        score confidence explanation { spans { start end contribution } }
      }
    }`,
    { id: assignment.id, text },
  );
  const { score, confidence, explanation } = scoreText;
  console.log(`${score} of 3 (confidence ${confidence.toFixed(2)}): ${text}`);
  const strongest = explanation.spans.toSorted(
    (a, b) => Math.abs(b.contribution) - Math.abs(a.contribution),
  );
  for (const { start, end, contribution } of strongest.slice(0, 3)) {
    console.log(
      `  ${contribution < 0 ? "" : "+"}${contribution.toFixed(2)} ${text.slice(start, end)}`,
    );
  }
}
