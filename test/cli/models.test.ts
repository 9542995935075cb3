import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { loadModel } from "../../models/index.js";
import { packagePath } from "../../models/package-root.js";

const folder = mkdtempSync(join(tmpdir(), "comarker-cli-"));
const write = (name, content) => writeFileSync(join(folder, name), content);
const read = (name) => readFileSync(join(folder, name));

function start(line, ...more) {
  return spawn(
    process.execPath,
    [packagePath("dist/src/cli/main.js"), ...line.split(" "), ...more],
    {
      cwd: folder,
      env: { COMARKER_ENCODER: "none", COMARKER_READER: "none" },
    },
  );
}

async function comarker(line, ...more) {
  const child = start(line, ...more);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { stdout, stderr, status };
}

// Model-written and model-labelled.
const REASONS = [
  ["the salt is a poison that burns it", "0"],
  ["it cannot get enough to drink", "0,5"],
  ["water leaves its cells by osmosis", "1"],
];
const OPENINGS = [
  "It wilts",
  "The plant wilts",
  "It droops",
  "The plant dies",
  "It goes limp",
  "The stem bends",
  "It dries",
  "The leaves hang",
];
const MARKED = OPENINGS.flatMap((opening) =>
  REASONS.map(([reason, mark]) => `${opening} because ${reason};${mark}`),
);

let training;
beforeAll(async () => {
  write("marked.csv", ["Week 3", "Response;Grade", ...MARKED, "Handed in late;"].join("\r\n"));
  write(
    "answers.csv",
    'id,text\n=a,  😀 Water leaves its cells by osmosis\nb,\nc,"The salt is a poison, it burns"\n',
  );
  training = await comarker("train --kind short-answer --data marked.csv --out wilt.model --quick");
});
afterAll(() => rmSync(folder, { recursive: true }));

describe("comarker train", () => {
  it("takes the scale from the marks, and keeps progress and warnings off stdout", () => {
    expect(training.status).toBe(0);
    expect(training.stdout).toMatch(/^Model +wilt.model\nMarks +24\nScale +0 to 1 by 0.5\n/);
    expect(training.stderr).toMatch(/no mark: row 27/);
    expect(training.stderr).toMatch(/\d+% \w/);
  });

  it("starts a model from a question alone", async () => {
    write("source.txt", "Sea water is salty.");
    await comarker(
      "train --kind short-answer --out start.model --max 4 --source-file source.txt",
      ...["--question", "Why?", "--reference", "By osmosis", "--reference", "It loses water"],
      ...["--key-point", "osmosis", "--key-point-weight", "2"],
    );
    expect(
      (await loadModel(read("start.model"), { encoder: "none", reader: "none" })).info.question,
    ).toEqual({
      kind: "short-answer",
      text: "Why?",
      sourceText: "Sea water is salty.",
      references: ["By osmosis", "It loses water"],
      keyPoints: [{ id: "point-1", text: "osmosis", weight: 2 }],
      scale: { min: 0, max: 4, step: 1 },
    });
  });

  it("trains on a rubric's columns, whose scores then sum to the whole", async () => {
    const rows = OPENINGS.flatMap((opening) => [
      `${opening} by osmosis.,3,2,1`,
      `${opening} lol,0,0,0`,
    ]);
    write("rubric.csv", ["text,score,Ideas,Style", ...rows].join("\n"));
    await comarker(
      "train --kind short-answer --data rubric.csv --out rubric.model --quick --criterion Ideas=2 --criterion Style=1",
    );
    const { stdout } = await comarker("score --model rubric.model --data rubric.csv --format csv");
    expect(parse(stdout, { columns: true })[0]).toMatchObject({
      score: "3",
      Ideas: "2",
      Style: "1",
    });
  });

  it("takes the top score from a file that states it, and scales other files to that", async () => {
    const rows = MARKED.filter((row) => !row.endsWith(";1"));
    write("stated.csv", ["Response;Grade/1.00", ...rows, "Average;0,25"].join("\n"));
    const train = "train --kind short-answer --data stated.csv --out stated.model --quick";
    expect((await comarker(train)).stdout).toMatch(/Marks +16\nScale +0 to 1 by 0.5/);

    write("percent.csv", "text,score\nIt wilts because water leaves its cells by osmosis,100%");
    const { stdout, stderr } = await comarker(
      "evaluate --model wilt.model --data percent.csv --format json",
    );
    expect(JSON.parse(stdout).exactAgreement.value).toBe(1);
    expect(stderr).toContain("100 becomes 1");
  });

  it("stops at Ctrl-C and leaves the earlier model as it was", async () => {
    write("kept.model", "earlier");
    const child = start(
      "train --kind short-answer --data marked.csv --out kept.model --scorer ga-bilstm --epochs 100000",
    );
    let stderr = "";
    child.stderr.on("data", (chunk) => {
      stderr += chunk;
      if (stderr.includes("%") && !child.killed) child.kill("SIGINT");
    });
    expect(await once(child, "close")).toEqual([1, null]);
    expect(stderr).toContain("CANCELLED");
    expect(String(read("kept.model"))).toBe("earlier");
    expect(readdirSync(folder).filter((name) => name.startsWith("kept"))).toEqual(["kept.model"]);
  });
});

describe("comarker score", () => {
  it("prints one explained line for each row, an empty one too", async () => {
    const { stdout } = await comarker("score --model wilt.model --data answers.csv --explain");
    const [right, blank, wrong, ...rest] = stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect([right, blank, wrong, ...rest]).toMatchObject([
      { id: "=a", score: 1 },
      { id: "b", flags: ["BLANK"], needsReview: true },
      { id: "c", score: 0 },
    ]);
    const { baseline, spans, features } = right.explanation;
    const total = [...spans, ...features].reduce((sum, part) => sum + part.contribution, baseline);
    expect(total).toBeCloseTo(right.rawScore, 4);
    expect(spans.at(-1).end).toBe("  😀 Water leaves its cells by osmosis".length);
  });

  it("prints CSV in which an id stays text", async () => {
    const { stdout } = await comarker("score --model wilt.model --data answers.csv --format csv");
    const [headings, first, blank] = parse(stdout);
    expect(headings).toEqual(["id", "score", "rawScore", "confidence", "needsReview", "flags"]);
    expect(first.slice(0, 2)).toEqual(["'=a", "1"]);
    expect(blank.slice(4)).toEqual(["true", "BLANK"]);
  });

  it("ends quietly when its reader has seen enough", async () => {
    const child = start("score --model wilt.model --data answers.csv");
    child.stdout.destroy();
    expect(await once(child, "exit")).toEqual([0, null]);
  });
});

describe("comarker evaluate", () => {
  beforeAll(() => {
    const rows = MARKED.map((row, index) => `${row};1;${index < 6 ? "<b>Early</b>" : "Late"}`);
    write("test.csv", ["Antwort;Punkte;score2;Section", ...rows].join("\n"));
  });
  const EVALUATE =
    "evaluate --model wilt.model --data test.csv --text-column antwort --score-column 2 --group-column section";

  it("reports agreement, the second rater and the groups", async () => {
    expect(JSON.parse((await comarker(`${EVALUATE} --format json`)).stdout)).toMatchObject({
      count: 24,
      exactAgreement: { value: 1 },
      humanAgreement: { exactAgreement: { value: 1 / 3 } },
      groups: [{ count: 6 }, { name: "Late", count: 18 }],
    });
  });

  it("leaves out a row of totals, and takes marks that pass the model's scale", async () => {
    write("wider.csv", "text,score\nWater leaves by osmosis,5\nIt is sad,1\nTotal,6\n");
    const { stdout, stderr } = await comarker(
      "evaluate --model wilt.model --data wider.csv --format json",
    );
    expect(JSON.parse(stdout).count).toBe(2);
    expect(stderr).toContain("need 0 to 5");
  });

  it("writes a page with plots, in which names stay text", async () => {
    expect((await comarker(`${EVALUATE} --report report.html`)).stdout).toMatch(/QWK +1\.000/);
    const page = String(read("report.html"));
    expect(page.match(/<svg/g)).toHaveLength(2);
    expect(page).toContain("&lt;b&gt;Early");
    expect(page).not.toMatch(/NaN|<b>|src=|href=/);
  });
});

it.each([
  [
    "train --kind essay --data missing.csv --out x",
    /^FILE_INACCESSIBLE: missing.csv: no such file/,
  ],
  ["train --kind essay --data marked.csv --out missing/x", /^FILE_INACCESSIBLE: missing\/x/],
  ["train --kind essay --data marked.csv --out ./marked.csv", /^INVALID_INPUT: .*also an input/],
  [
    "train --kind essay --data answers.csv --out x",
    /^TABLE_COLUMNS: answers.csv: .*--score-column.*2 "text"/,
  ],
  ["train --kind essay --data marked.csv --out x --max 0.5", /^TABLE_ROW: marked.csv: Row 5/],
  ["train --kind essay --out x --epochs 1.5", /--epochs.*whole number/],
  ["score --model answers.csv --data answers.csv", /^MODEL_FILE_DAMAGED: answers.csv/],
])("explains why it cannot %s", async (line, message) => {
  expect(await comarker(line)).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
