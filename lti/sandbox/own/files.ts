import { found } from "../refusal.js";
import type { Reply } from "../traffic.js";
import type { OwnActivities } from "./activities.js";

export function fileReply({ files }: OwnActivities, id: string | undefined): Reply {
  const { bytes, storedAt } = found(
    files.find(({ serial }) => String(serial) === id),
    "That file",
  );
  if (storedAt) return { status: 302, headers: { Location: storedAt } };
  const headers = { "Content-Disposition": "attachment" };
  return { type: "application/octet-stream", headers, body: bytes };
}
