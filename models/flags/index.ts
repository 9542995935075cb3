export { createFlagger, fitFlagProfile, type FlagProfile, flagProfileSchema } from "./flagger.js";
