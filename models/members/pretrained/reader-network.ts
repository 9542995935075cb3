/** A small network over the states of the reader's middle layers, which know each word in its context. */
import { damagedFile } from "../../errors.js";
import type { Fit, FitContext, FittedMember, Setting } from "../member.js";
import { GA_BILSTM } from "../networks/recipes.js";
import { fitOnStates, loadOnStates, type StatesRecipe } from "./run.js";

const RECIPE: StatesRecipe = {
  layers: {
    convolution: { window: 1, filters: 128 },
    unit: "word",
    lstmUnits: null,
    attentionUnits: 32,
    pooling: "max",
  },
  training: {
    ...GA_BILSTM.training,
    rate: 0.002,
    dropout: { word: 0, input: 0, output: 0.3 },
    startsSmall: true,
  },
};

export function fitReaderNetwork(context: FitContext): Promise<Fit> {
  return fitOnStates(context.reader!, RECIPE, context);
}

export function loadReaderNetwork(saved: unknown, setting: Setting): Promise<FittedMember> {
  if (!setting.reader) throw damagedFile();
  return loadOnStates(setting.reader, saved, setting);
}
