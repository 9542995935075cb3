/**
 * What each queue's jobs carry: ids only, never an answer or a name. Jobs with equal payloads are
 * one piece of work. A folder asks for work from a higher one by queueing it, and
 * src/worker/handlers.ts says who does it.
 */
export interface Payloads {
  score: { questionId: string };
  /** The same, for a question whose model is large. */
  scoreLarge: { questionId: string };
  /** Looks for writers at risk in the answers that no model has read for that. */
  screen: { questionId: string };
  refresh: { questionId: string };
  /** A refit with too much to read for the `score` and `refresh` jobs to wait for. */
  fit: { questionId: string };
  /** Has the judge read a few of what the question lacks, and scores those answers. */
  judge: { questionId: string };
  train: { runId: string };
  /** `regradeFor` is whoever changed what the questions are worth. */
  settle: { assignmentId: string; regradeFor?: string };
  /** Carries out the postings whose time has come. */
  post: { assignmentId: string };
  deliver: { tenantId: string };
  webhook: { webhookId: string };
  roster: { courseId: string };
  /** Brings in the new work of one of the LMS's own assignments or quizzes. */
  activity: { assignmentId: string };
  resume: Record<string, never>;
  recover: Record<string, never>;
  housekeeping: Record<string, never>;
  retention: Record<string, never>;
}
export type QueueName = keyof Payloads;

export interface QueueRules {
  /** How many of its jobs one worker runs at once. No queue can take another's slots. */
  slots: number;
  /** How often an idle slot looks for jobs that another process queued. */
  pollSeconds: number;
  /** Whether two workers may do the same piece of work at once. */
  overlaps?: true;
  /** When it runs unasked, besides each time that a worker starts. */
  cron?: string;
}

export const QUEUES: Record<QueueName, QueueRules> = {
  score: { slots: 2, pollSeconds: 0.5, overlaps: true },
  scoreLarge: { slots: 2, pollSeconds: 1, overlaps: true },
  screen: { slots: 1, pollSeconds: 1 },
  refresh: { slots: 2, pollSeconds: 0.5 },
  fit: { slots: 2, pollSeconds: 1 },
  judge: { slots: 4, pollSeconds: 1 },
  train: { slots: 1, pollSeconds: 1 },
  settle: { slots: 2, pollSeconds: 1 },
  post: { slots: 1, pollSeconds: 2 },
  deliver: { slots: 8, pollSeconds: 1 },
  webhook: { slots: 4, pollSeconds: 1 },
  roster: { slots: 2, pollSeconds: 2 },
  activity: { slots: 3, pollSeconds: 2 },
  resume: { slots: 1, pollSeconds: 10 },
  recover: { slots: 1, pollSeconds: 10, cron: "* * * * *" },
  housekeeping: { slots: 1, pollSeconds: 10, cron: "* * * * *" },
  retention: { slots: 1, pollSeconds: 10, cron: "0 * * * *" },
};
export const QUEUE_NAMES = Object.keys(QUEUES) as QueueName[];

/** Work whose worker has not been heard from for this long goes to another worker. */
export const LEASE_SECONDS = 15;
