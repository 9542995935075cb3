// From an API key to explained scores, and on to a grade that arrives by webhook:
//   COMARKER_PRIVATE_WEBHOOK_HOSTS=127.0.0.1 npx comarker serve &
//   COMARKER_KEY=$(npx comarker api-key create --name example) npx tsx examples/explained-scores.ts
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as bodyOf } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Webhook } from "standardwebhooks";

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
      input: {
        title: "Seasons", kind: SHORT_ANSWER, question: "Why does Earth have seasons?", maxScore: 3
        releasePolicy: ALWAYS
      }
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
  explanation: { evidence: { text: string; contribution: number }[] };
}

const GOOD =
  "The axis is tilted, so each half of the Earth gets more direct sunlight for part of the year.";

for (const text of [GOOD, "The Earth is closer to the Sun in summer."]) {
  const { scoreText } = await ask<{ scoreText: Prediction }>(
    `query ($id: ID!, $text: String!) {
      scoreText(assignmentId: $id, text: $text) {
        score confidence explanation { evidence(top: 3) { text contribution } }
      }
    }`,
    { id: assignment.id, text },
  );
  const { score, confidence, explanation } = scoreText;
  console.log(`${score} of 3 (confidence ${confidence.toFixed(2)}): ${text}`);
  for (const { text: quote, contribution } of explanation.evidence) {
    console.log(`  ${contribution < 0 ? "" : "+"}${contribution.toFixed(2)} ${quote}`);
  }
}

interface GradeEvent {
  type: string;
  data: { student: string; points: number; maxPoints: number };
}

async function receiveOneGrade(): Promise<void> {
  const { port } = receiver.address() as AddressInfo;
  const { created } = await ask<{ created: { secret: string; webhook: { id: string } } }>(
    `mutation ($url: String!) {
      created: createWebhook(input: { url: $url, types: [GRADE_RELEASED] }) { secret webhook { id } }
    }`,
    { url: `http://127.0.0.1:${port}/comarker` },
  );
  const called = once(receiver, "request") as Promise<[IncomingMessage, ServerResponse]>;
  await ask(
    `mutation ($id: ID!, $text: String!) {
      submit(input: { assignmentId: $id, student: "1042", text: $text }) { id }
    }`,
    { id: assignment.id, text: GOOD },
  );

  const [request, response] = await called;
  // It throws unless Comarker signed these very bytes, within the last five minutes.
  const { type, data } = new Webhook(created.secret).verify(
    await bodyOf(request),
    request.headers as Record<string, string>,
  ) as GradeEvent;
  response.writeHead(204).end();
  console.log(`Webhook: ${type}, student ${data.student}, ${data.points} of ${data.maxPoints}`);
  await ask("mutation ($id: ID!) { deleteWebhook(id: $id) }", created.webhook);
}

const receiver = createServer().listen(0, "127.0.0.1");
await once(receiver, "listening");
// A server that was started with no setting refuses a private address, and says what to set.
await receiveOneGrade().catch((error: unknown) => console.error(`No webhook. ${String(error)}`));
receiver.close();

await ask("mutation ($id: ID!) { deleteAssignment(id: $id, withSubmissions: 1) }", assignment);
