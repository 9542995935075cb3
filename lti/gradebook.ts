import { z } from "zod";
import { calendarDate, id, optionalText, webUrl } from "./fields.js";
import { asWritten, disarmMarkup } from "./plain-text.js";
import { dialectOf } from "./platforms/index.js";
import { parseReply } from "./replies.js";
import type { Service } from "./service.js";
import { SCOPE } from "./vocabulary.js";

const MEDIA_TYPE = {
  column: "application/vnd.ims.lis.v2.lineitem+json",
  columns: "application/vnd.ims.lis.v2.lineitemcontainer+json",
  results: "application/vnd.ims.lis.v2.resultcontainer+json",
  score: "application/vnd.ims.lis.v1.score+json",
};

const columnSchema = z.object({
  id: webUrl,
  scoreMaximum: z.number(),
  resourceId: optionalText,
  tag: optionalText,
  resourceLinkId: id.nullish().catch(undefined),
});
export type Column = z.infer<typeof columnSchema>;

const resultSchema = z
  .object({
    userId: id,
    resultScore: z.number().nullish(),
    resultMaximum: z.number().nullish(),
    comment: optionalText.transform((comment) => comment && asWritten(comment)),
    timestamp: z.coerce.date().pipe(calendarDate).optional().catch(undefined),
  })
  .transform(({ resultScore, resultMaximum, ...result }) => ({
    ...result,
    score: resultScore ?? null,
    // AGS 3.3.4.5: a missing maximum is 1. A column worth nothing holds its scores unscaled.
    maximum: resultMaximum || 1,
  }));

/** What the gradebook shows for one student. */
export type Result = z.infer<typeof resultSchema>;

export interface Score {
  userId: string;
  /** `submitted` reports work that has no grade yet, and `withdrawn` takes a grade away. */
  progress: "submitted" | "graded" | "withdrawn";
  points?: { given: number; maximum: number };
  comment?: string;
  timestamp: Date;
  submittedAt: Date;
  /** False when the student has handed in nothing. */
  hasWork: boolean;
  /** Whether the LMS is to take this for the student's latest attempt. */
  isNewAttempt: boolean;
  /** A grade that the LMS holds must stay, and go on counting. */
  keepsGrade: boolean;
  /** A launch URL that opens the work. */
  reviewUrl: string;
}

/** Assignment and Grade Services 2.0. Lists are asked for with no `limit`, which breaks Moodle's. */
export class Gradebook {
  constructor(private readonly service: Service) {}

  get canReadResults(): boolean {
    return this.service.scopes.includes(SCOPE.readResults);
  }

  get canMakeColumns(): boolean {
    return this.service.scopes.includes(SCOPE.columns);
  }

  get canReadColumns(): boolean {
    return this.canMakeColumns || this.service.scopes.includes(SCOPE.readColumns);
  }

  async column(url: string): Promise<Column> {
    return parseReply(await this.service.send({ url, accept: MEDIA_TYPE.column }), columnSchema);
  }

  columns(url: string): Promise<Column[]> {
    return this.service.list(url, MEDIA_TYPE.columns, z.array(columnSchema));
  }

  async makeColumn(
    url: string,
    column: { label: string; scoreMaximum: number; resourceId: string; resourceLinkId: string },
  ): Promise<Column> {
    const { canTieColumnToAnyLink } = dialectOf(this.service.platform);
    const resourceLinkId = canTieColumnToAnyLink ? column.resourceLinkId : undefined;
    const body = { type: MEDIA_TYPE.column, text: JSON.stringify({ ...column, resourceLinkId }) };
    const reply = await this.service.send({ url, accept: MEDIA_TYPE.column, body });
    return parseReply(reply, columnSchema);
  }

  /** Changes the tag alone. A PUT replaces the whole column, so the rest goes back as it was read. */
  async tagColumn(url: string, tag: string): Promise<void> {
    const call = { url, accept: MEDIA_TYPE.column };
    const column = parseReply(await this.service.send(call), z.record(z.string(), z.unknown()));
    if (column.tag === tag) return;
    const { updatesColumnsInPart } = dialectOf(this.service.platform);
    const text = JSON.stringify(updatesColumnsInPart ? { tag } : { ...column, tag });
    await this.service.send({ ...call, body: { type: MEDIA_TYPE.column, text, method: "PUT" } });
  }

  async result(columnUrl: string, userId: string): Promise<Result | undefined> {
    const url = beneath(columnUrl, "results");
    url.searchParams.set("user_id", userId);
    const results = await this.service.list(url.href, MEDIA_TYPE.results, z.array(resultSchema));
    return results.find((result) => result.userId === userId);
  }

  /** The timestamp is sent as given: it is what orders one student's scores. */
  async postScore(columnUrl: string, score: Score, signal: AbortSignal): Promise<void> {
    const isGraded = score.progress === "graded";
    // With no work behind it, an emptied cell must not ask a teacher for a grade.
    const [activity, waiting] = score.hasWork
      ? [isGraded ? "Completed" : "Submitted", "PendingManual"]
      : ["Initialized", "NotReady"];
    const text = JSON.stringify({
      userId: score.userId,
      timestamp: score.timestamp,
      activityProgress: activity,
      // Canvas leaves a score out of the course total for as long as it is pending.
      gradingProgress: isGraded || score.keepsGrade ? "FullyGraded" : waiting,
      scoreGiven: score.points?.given,
      scoreMaximum: score.points?.maximum,
      comment: score.comment && disarmMarkup(score.comment),
      submission: score.hasWork ? { submittedAt: score.submittedAt } : undefined,
      ...dialectOf(this.service.platform).scoreExtension(score),
    });
    const url = beneath(columnUrl, "scores").href;
    const body = { type: MEDIA_TYPE.score, text };
    await this.service.send({ url, accept: "*/*", body, signal }, "score");
  }
}

/** Extends the path and keeps the query, where Moodle names the tool. */
function beneath(columnUrl: string, segment: string): URL {
  const url = new URL(columnUrl);
  url.pathname = `${url.pathname.replace(/\/$/, "")}/${segment}`;
  return url;
}
