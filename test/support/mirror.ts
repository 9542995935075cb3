import { expect } from "vitest";

export const EVENT = `id type student attempt assignmentId submissionId gradeId points maxPoints
  previousPoints previousMaxPoints countedPoints appealId modelId`;

/** An integrator's copy of the grades, made from the feed alone. A gap or a repeat fails the test. */
export class Mirror {
  cursor = "0";
  readonly events = [];
  /** By submission. */
  readonly grades = new Map();
  /** The submissions with an open appeal. */
  readonly appeals = new Set();
  /** By student. */
  readonly counted = new Map();
  private readonly seen = new Set();

  get field() {
    return `events(first: 200, after: "${this.cursor}") {
      edges { cursor node { ${EVENT} } } pageInfo { hasNextPage endCursor } }`;
  }

  /** Reads to the end of the feed, and gives the events that were new. */
  async follow(client) {
    const from = this.events.length;
    while (this.take(await client.one(`{ ${this.field} }`)));
    return this.events.slice(from);
  }

  take({ edges, pageInfo }) {
    for (const edge of edges) this.apply(edge);
    expect(pageInfo.endCursor).toBe(this.cursor);
    return pageInfo.hasNextPage;
  }

  apply({ cursor, node }) {
    const { id, type, submissionId, gradeId, points, maxPoints } = node;
    expect(this.seen.has(id), "a repeat").toBe(false);
    this.seen.add(id);
    this.events.push(node);
    this.cursor = cursor;
    if (type.startsWith("APPEAL")) {
      expect(this.appeals.delete(submissionId)).toBe(type === "APPEAL_RESOLVED");
      if (type !== "APPEAL_RESOLVED") this.appeals.add(submissionId);
    }
    if (type.startsWith("GRADE")) {
      const held = this.grades.get(submissionId);
      expect([node.previousPoints, node.previousMaxPoints], "a gap").toEqual([
        held?.points ?? null,
        held?.maxPoints ?? null,
      ]);
      expect(type === "GRADE_RELEASED").toBe(held === undefined);
      if (type === "GRADE_WITHDRAWN") this.grades.delete(submissionId);
      else this.grades.set(submissionId, { id: gradeId, points, maxPoints });
    }
    if (/^(GRADE|COUNTED)/.test(type)) this.counted.set(node.student, node.countedPoints);
  }
}
