import type { ScreenWeights } from "./screen.js";
export const SCREEN_WEIGHTS: ScreenWeights[] = [];
