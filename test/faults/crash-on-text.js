// Preloaded, it makes a scoring process die on a certain text, as one out of memory would.
import { inspect } from "node:util";

const emit = process.emit;
process.emit = function (event, message, ...rest) {
  const shown = event === "message" && inspect(message, { depth: 5, maxStringLength: null });
  // A process that reads files is given no such variable.
  const { CRASHING_TEXT } = process.env;
  if (shown && CRASHING_TEXT && shown.includes(CRASHING_TEXT)) process.kill(process.pid, "SIGKILL");
  return emit.call(this, event, message, ...rest);
};
