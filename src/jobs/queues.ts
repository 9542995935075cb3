/** What each queue's jobs carry: ids only, never an answer or a name. */
export interface Payloads {
  score: { questionId: string };
  refresh: { questionId: string };
  train: { runId: string };
  settle: { assignmentId: string };
  deliver: { tenantId: string };
  roster: { courseId: string };
  housekeeping: Record<string, never>;
  retention: Record<string, never>;
}
export type QueueName = keyof Payloads;

export interface QueueRules {
  /** How many of its jobs one worker runs at once. No queue can take another's slots. */
  slots: number;
  /** Whether a job may start while another with its key is running. */
  overlaps: boolean;
}

export const QUEUES: Record<QueueName, QueueRules> = {
  score: { slots: 2, overlaps: true },
  refresh: { slots: 2, overlaps: false },
  train: { slots: 1, overlaps: false },
  settle: { slots: 2, overlaps: false },
  deliver: { slots: 8, overlaps: false },
  roster: { slots: 2, overlaps: false },
  housekeeping: { slots: 1, overlaps: false },
  retention: { slots: 1, overlaps: false },
};
export const QUEUE_NAMES = Object.keys(QUEUES) as QueueName[];
