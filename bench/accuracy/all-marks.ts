/** The papers' setting: every training row of a prompt. */
import { mean } from "../../models/evaluation/moments.js";
import type { ScorerName } from "../../models/index.js";
import type { Bench } from "../bench.js";
import { measurePrompts, trainOn, type AsapSet } from "./asap.js";
import { deleteFifths } from "./deletion.js";
import { scoreTestRows, TRUST_HEADINGS, trustCells } from "./scored.js";

const SETS = {
  "asap-sas": {
    members: ["ga-bilstm", "kernel-ridge", "reader-network"],
    baselines: ["cnn", "bilstm", "bert"],
    textsToExplain: 60,
  },
  "asap-aes": {
    members: ["qe-c-lstm", "kernel-ridge"],
    baselines: ["ease", "cnn", "lstm", "lstm-cnn", "lstm-mot", "cnn-cnn-mot", "cnn-lstm-attention"],
    textsToExplain: 20,
  },
} satisfies Record<AsapSet, { members: string[]; baselines: ScorerName[]; textsToExplain: number }>;

function measureFold(bench: Bench, set: AsapSet, fold: number) {
  const { members, textsToExplain } = SETS[set];
  return measurePrompts(bench, { set, fold, name: "all-marks" }, async (prompt) => {
    const trained = await trainOn(bench, prompt, {
      examples: prompt.train,
      dev: prompt.dev,
    });
    const { model } = trained;
    const auto = await scoreTestRows(model, prompt.test);
    const kappas: Record<string, number> = {};
    for (const name of members) {
      kappas[name] = (await scoreTestRows(await trained.alone(name), prompt.test)).qwk;
    }
    kappas.auto = auto.qwk;
    const explained = prompt.test.slice(0, textsToExplain).map(({ text }) => text);
    const deletion = fold === 0 ? await deleteFifths(model, explained) : null;
    return { auto, kappas, members: model.info.members, deletion };
  });
}

export async function allMarks(bench: Bench, set: AsapSet): Promise<void> {
  const folds =
    set === "asap-sas" ? [0] : (bench.setting("folds") ?? "0,1,2,3,4").split(",").map(Number);
  const byFold: Awaited<ReturnType<typeof measureFold>>[] = [];
  for (const fold of folds) byFold.push(await measureFold(bench, set, fold));
  const ids = [...byFold[0]!.keys()];
  const byPrompt = ids.map((id) => byFold.map((fold) => fold.get(id)!));
  const runs = byPrompt.flat();
  const title =
    set === "asap-sas" ? "ASAP-SAS, all marks" : `ASAP-AES, all marks, folds ${folds.join(", ")}`;

  bench.table(
    `${title}: QWK`,
    ["Scorer", ...ids, "Mean"],
    Object.keys(runs[0]!.kappas).map((name) => {
      const kappas = byPrompt.map((results) => mean(results.map((result) => result.kappas[name]!)));
      return [name, ...kappas, mean(kappas)];
    }),
  );
  bench.table(
    `${title}: mean weights in auto`,
    runs[0]!.members.map(({ name }) => name),
    [runs[0]!.members.map((_, index) => mean(runs.map(({ members }) => members[index]!.weight)))],
  );
  bench.table(`${title}: confidence`, TRUST_HEADINGS, [trustCells(runs.map(({ auto }) => auto))]);
  const deletions = runs.flatMap(({ deletion }) => deletion ?? []);
  if (deletions.length === 0) return;
  const credited = mean(deletions.map((deletion) => deletion.credited));
  const random = mean(deletions.map((deletion) => deletion.random));
  bench.table(
    `${title}: fall of the score on deleting a fifth of the words, as a share of the scale`,
    ["Most credited", "Random", "Ratio"],
    [[credited, random, credited / random]],
  );
}

/** The systems that the papers compare with. `--set scorers=` names some of them. */
export async function baselines(bench: Bench, set: AsapSet): Promise<void> {
  let ids: string[] = [];
  const rows = [];
  for (const scorer of bench.setting("scorers")?.split(",") ?? SETS[set].baselines) {
    const kappas = await measurePrompts(bench, { set, name: scorer }, async (prompt) => {
      const { model } = await trainOn(bench, prompt, {
        examples: prompt.train,
        dev: prompt.dev,
        scorer,
        // These would only raise flags, which a kappa does not count.
        resources: { encoder: "none", reader: "none" },
      });
      return (await scoreTestRows(model, prompt.test)).qwk;
    });
    ids = [...kappas.keys()];
    rows.push([scorer, ...kappas.values(), mean([...kappas.values()])]);
  }
  bench.table(`${set.toUpperCase()}, baselines: QWK`, ["Scorer", ...ids, "Mean"], rows);
}
