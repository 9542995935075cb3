// A thread of the reading process, which ends it even while a parser holds the main thread.
import { MAX_READING_MEMORY, MAX_READING_SECONDS } from "./limits.js";

setInterval(() => {
  if (process.memoryUsage.rss() > MAX_READING_MEMORY || process.uptime() > MAX_READING_SECONDS) {
    process.kill(process.pid, "SIGKILL");
  }
}, 50);
