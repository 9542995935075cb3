// The most memory that a worker and its children hold together. It needs Linux and PostgreSQL.
import { Caller, SEASONS } from "../../test/support/classroom.js";
import { runCommand } from "../../test/support/processes.js";
import type { Bench } from "../bench.js";
import { asapAes, asapSas, type Prompt, safDe } from "../datasets.js";
import { onCampus, untilIdle } from "../load/campus.js";
import { residentMegabytes } from "../load/measuring.js";

const MARKS = 60;
const ANSWERS = 20;
const POLL_MILLISECONDS = 100;

async function setAndHandIn(caller: Caller, prompt: Prompt, language: string): Promise<void> {
  const { kind, text, scale } = prompt.question;
  const question = { kind: kind === "essay" ? "ESSAY" : "SHORT_ANSWER", text, scale, language };
  const { id } = await caller.ask<{ id: string }>(
    "mutation ($input: CreateAssignmentInput!) { createAssignment(input: $input) { id } }",
    { input: { title: "Quiz", questions: [question] } },
  );
  await caller.ask(
    "mutation ($id: ID!, $examples: [ExampleInput!]!) { addExamples(assignmentId: $id, examples: $examples) { id } }",
    { id, examples: prompt.train.slice(0, MARKS).map(({ text, score }) => ({ text, score })) },
  );
  for (const [student, { text }] of prompt.test.slice(0, ANSWERS).entries()) {
    await caller.ask("mutation ($input: SubmitInput!) { submit(input: $input) { id } }", {
      input: { assignmentId: id, text, student: String(student) },
    });
  }
}

export async function run(bench: Bench): Promise<void> {
  const stages: [name: string, Prompt[], language: string][] = [
    ["English short answers", await asapSas(bench.dataDir), "en"],
    ["Then English essays", await asapAes(bench.dataDir, 0), "en"],
    ["Then German short answers", await safDe(bench.dataDir), "de"],
  ];
  const rows = await bench.measure("worker", () =>
    onCampus(SEASONS, 1, async ({ workers: [worker], variables, pool }) => {
      const token = await runCommand(["api-key", "create", "--name", "benchmark"], variables);
      const caller = new Caller(`http://localhost:${variables.PORT}`, token);
      const peaks: [string, number][] = [];
      for (const [name, [prompt], language] of stages) {
        let peak = 0;
        const sample = () => (peak = Math.max(peak, residentMegabytes(worker!.pid)));
        const timer = setInterval(sample, POLL_MILLISECONDS);
        await setAndHandIn(caller, prompt!, language)
          .then(() => untilIdle(pool))
          .finally(() => clearInterval(timer));
        peaks.push([name, Math.round(peak)]);
      }
      return peaks;
    }),
  );
  bench.table("A worker with its child processes", ["Work", "Peak MB"], rows);
}
