// The rules of grading, as plainly as they can be put. It knows no versions: a score is a list of
// shares, one for each part of the question, and a question is what it is now.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export class Rules {
  students = [0, 1].map(() => ({
    attempts: [],
    extraAttempts: 0,
    /** A teacher's own grade in the LMS, and what has come of it. */
    edit: null,
  }));
  private marksGiven = 0;

  /** A question is `{ parts: [{ key, name, min, top }], points, rescalings }`. */
  constructor(
    readonly questions,
    readonly settings,
  ) {}

  /** Each method returns the code that the step must be refused with, or nothing. */
  submit(student) {
    if (student.attempts.length >= this.settings.maxAttempts + student.extraAttempts) {
      return "NO_ATTEMPTS_LEFT";
    }
    const answers = this.questions.map(() => ({ scores: [], changes: 0 }));
    student.attempts.push({
      answers,
      withdrawn: false,
      posted: null,
      isOut: false,
      lastShare: 0,
      appeal: null,
    });
  }

  /** What a page holds about an answer. A write from it is stale once this has changed. */
  seen(attempt, place) {
    return `${attempt.answers[place].changes} ${this.questions[place].rescalings}`;
  }

  private refusal(attempt, place, { seen, byAssistant }) {
    if (seen !== this.seen(attempt, place)) return "CONFLICT";
    const score = attempt.answers[place].scores.at(-1);
    if (!byAssistant || !score) return undefined;
    if (score.by === "instructor") return "FORBIDDEN";
    if (this.settings.releasePolicy === "AFTER_REVIEW" && score.stands) return "FORBIDDEN";
  }

  /** With no `shares`, only the comment changes. */
  mark(attempt, place, page, shares) {
    const refusal = this.refusal(attempt, place, page);
    if (refusal) return refusal;
    const answer = attempt.answers[place];
    const before = answer.scores.at(-1);
    const isMark = before !== undefined && before.by !== "model";
    if (!shares && !isMark) return "INVALID_INPUT";
    const isSame = (key) => Math.abs(shares[key] - before.shares[key]) < 1e-9;
    const onlyComments = !shares || (isMark && Object.keys(shares).every(isSame));
    const endedWithdrawal = attempt.withdrawn && !page.byAssistant && !onlyComments;
    answer.scores.push({
      id: ++this.marksGiven,
      shares: shares ?? before.shares,
      by: page.byAssistant ? "assistant" : "instructor",
      stands: !page.byAssistant || this.settings.releasePolicy !== "AFTER_REVIEW",
      endedWithdrawal,
    });
    answer.changes++;
    if (endedWithdrawal) attempt.withdrawn = false;
    const { appeal } = attempt;
    const isAnswered = () =>
      attempt.answers.every(({ scores }) => scores.at(-1)?.id > appeal.after);
    if (appeal && !appeal.closedBy && isAnswered()) appeal.closedBy = this.marksGiven;
  }

  undo(attempt, place, page) {
    const refusal = this.refusal(attempt, place, page);
    if (refusal) return refusal;
    const answer = attempt.answers[place];
    if (!answer.scores.at(-1)?.id) return "CONFLICT";
    const { id, endedWithdrawal } = answer.scores.pop();
    answer.changes++;
    if (endedWithdrawal) attempt.withdrawn = true;
    if (id > attempt.appeal?.after && id <= attempt.appeal.closedBy) attempt.appeal.closedBy = null;
  }

  /** `suggestions` are the model's shares for each answer, which the rules cannot know. */
  release(attempt, suggestions) {
    if (attempt.withdrawn) return;
    for (const [place, { scores }] of attempt.answers.entries()) {
      if (scores.length > 0) scores.at(-1).stands = true;
      else scores.push({ shares: suggestions[place], by: "model", stands: true });
    }
  }

  withdraw(attempt) {
    if (!this.grade(attempt)) return "CONFLICT";
    attempt.withdrawn = true;
    for (const answer of attempt.answers) answer.changes++;
  }

  restore(attempt) {
    if (!attempt.withdrawn) return "CONFLICT";
    attempt.withdrawn = false;
  }

  appeal(attempt) {
    if (!this.grade(attempt)) return "CONFLICT";
    if (attempt.appeal?.closedBy !== null)
      attempt.appeal = { after: this.marksGiven, closedBy: null };
  }

  /** An answer's score on the question as it is now. */
  score(attempt, place) {
    const { shares } = attempt.answers[place].scores.at(-1);
    return sum(this.questions[place].parts.map(({ key, top }) => shares[key] * top));
  }

  private isSettled({ withdrawn, answers }) {
    return !withdrawn && answers.every(({ scores }) => scores.at(-1)?.stands);
  }

  /** The instructor's word on an attempt decides. Without it, a grade that is out stays out. */
  isDraft(attempt) {
    const goesOut = attempt.posted ?? (attempt.isOut || !this.settings.postsManually);
    return this.isSettled(attempt) && !goesOut;
  }

  post(attempts) {
    for (const attempt of attempts) if (this.isDraft(attempt)) attempt.posted = true;
  }

  unpost(attempts) {
    for (const attempt of attempts) if (attempt.isOut || attempt.posted) attempt.posted = false;
  }

  grade(attempt) {
    if (!this.isSettled(attempt) || this.isDraft(attempt)) return null;
    const earned = this.questions.map(
      ({ parts, points }, place) =>
        (this.score(attempt, place) / sum(parts.map(({ top }) => top))) * points,
    );
    return { points: sum(earned), maxPoints: sum(this.questions.map(({ points }) => points)) };
  }

  /** Those that could be the one for the gradebook: more than one only in a tie for the best. */
  counting({ attempts }) {
    const graded = attempts.filter((attempt) => attempt.withdrawn || this.grade(attempt));
    const best = Math.max(...graded.map(({ lastShare }) => lastShare));
    return {
      FIRST: graded.filter((attempt) => attempt === attempts[0]),
      LATEST: graded.slice(-1),
      BEST: graded.filter(({ lastShare }) => lastShare > best - 1e-6),
    }[this.settings.countedAttempt];
  }

  /** Call it after each step. */
  settle() {
    for (const { attempts } of this.students) {
      for (const attempt of attempts) {
        const grade = this.grade(attempt);
        attempt.isOut = grade !== null;
        if (grade) attempt.lastShare = grade.points / grade.maxPoints;
      }
    }
  }
}
