import { pipeline } from "node:stream/promises";
import { Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { type AuditFilter, auditEventsMatching, shownDetail } from "../access/audit-trail.js";
import { audit } from "../access/audit.js";
import { csvLines } from "../files/csv.js";
import { findPlatform } from "../platforms/registry.js";
import type { AuditEvent } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { withApp } from "./with-app.js";

const PAGE = 1000;
const COLUMNS = [
  "id",
  "createdAt",
  "action",
  "tenantId",
  "assignmentId",
  "actorId",
  "actorName",
  "subjectId",
  "detail",
] as const;

interface Flags extends Pick<AuditFilter, "since" | "until"> {
  tenant?: string;
  course?: string;
  assignment?: string;
  actor?: string;
  subject?: string;
  action?: string[];
  format: "jsonl" | "csv";
}

export function auditCommand(): Command {
  return new Command("audit")
    .description("Print the audit trail, oldest first.")
    .option("--tenant <id>", "only one LMS, by its id or name, or one workspace")
    .option("--course <id>", "only this course's assignments")
    .option("--assignment <id>", "only this assignment")
    .option("--actor <id>", "only what this person or key did")
    .option("--subject <id>", "only what was done to this submission, answer, key or person")
    .option("--action <name...>", "only these, such as GRADES_EXPORTED")
    .option("--since <time>", "from this date or time on", moment)
    .option("--until <time>", "before this date or time", moment)
    .addOption(new Option("--format <format>").choices(["jsonl", "csv"]).default("jsonl"))
    .action((flags: Flags) => withApp((app) => printTrail(app, flags)));
}

function moment(text: string): Date {
  const schema = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);
  if (schema.safeParse(text).success) return new Date(text);
  throw new InvalidArgumentError("Give 2026-09-01, which is in UTC, or 2026-09-01T08:00:00+02:00.");
}

async function printTrail(app: Needs<"db">, flags: Flags): Promise<void> {
  const filter = {
    tenantId: flags.tenant === undefined ? undefined : await tenantIdOf(app, flags.tenant),
    courseId: flags.course,
    assignmentId: flags.assignment,
    actorId: flags.actor,
    subjectId: flags.subject,
    actions: flags.action?.map((name) => name.toUpperCase()),
    since: flags.since,
    until: flags.until,
  };
  if (flags.course !== undefined && !(await app.db.course.count({ where: { id: flags.course } })))
    throw new AppError("NOT_FOUND", `There is no course ${flags.course}.`);
  const where = await auditEventsMatching(app.db, filter);
  const { _count: count, _max: latest } = await app.db.auditEvent.aggregate({
    where,
    _count: true,
    _max: { id: true },
  });
  // Before the first line, so that an export which is cut short is on record too.
  const { tenantId = null, ...conditions } = filter;
  const detail = { count, ...conditions };
  await audit(app.db, { tenantId, actor: null, action: "AUDIT_EXPORTED", detail });
  async function* lines() {
    if (flags.format === "csv") yield csvLines([COLUMNS], "\n");
    for (let after = ""; ;) {
      const events = await app.db.auditEvent.findMany({
        where: { ...where, id: { gt: after, lte: latest.id ?? "" } },
        orderBy: { id: "asc" },
        take: PAGE,
      });
      const last = events.at(-1);
      if (!last) return;
      after = last.id;
      yield written(await withNames(app, events), flags.format);
    }
  }
  await pipeline(lines, process.stdout, { end: false }).catch((error: unknown) => {
    // A reader such as `head` has had enough.
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  });
  if (count === 0) console.error("No event matches.");
}

async function tenantIdOf(app: Needs<"db">, reference: string): Promise<string> {
  const tenant = await app.db.tenant.findUnique({ where: { id: reference } });
  return tenant?.id ?? (await findPlatform(app, reference)).tenantId;
}

async function withNames({ db }: Needs<"db">, events: AuditEvent[]) {
  const where = { id: { in: events.flatMap(({ actor }) => actor ?? []) } };
  const actors = [
    ...(await db.person.findMany({ where })),
    ...(await db.apiKey.findMany({ where })),
  ];
  const names = new Map(actors.map(({ id, name }) => [id, name]));
  return events.map((event) => {
    const { id, createdAt, action, tenantId, assignmentId, actor: actorId, subjectId } = event;
    const who = { actorId, actorName: names.get(actorId ?? "") ?? null };
    const detail = shownDetail(event);
    return { id, createdAt, action, tenantId, assignmentId, ...who, subjectId, detail };
  });
}

function written(rows: Awaited<ReturnType<typeof withNames>>, format: Flags["format"]): string {
  if (format === "jsonl") return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  const flat = rows.map((row) => ({ ...row, detail: row.detail && JSON.stringify(row.detail) }));
  return csvLines(
    flat.map((row) => COLUMNS.map((column) => row[column])),
    "\n",
  );
}
