// A quiz's essay questions, through the plugin in moodle/. No function of Moodle's own marks one.
import { z } from "zod";
import { id } from "../../fields.js";
import { LmsError } from "../../lms-error.js";
import type { Activity, Answer, Place, Slot, Work } from "../coursework.js";
import { fingerprint, gist } from "../fingerprint.js";
import { accessOf, membersWho, type MoodleCourse, reachByGroup, watcher } from "./course.js";
import {
  asFile,
  asText,
  commentAsHtml,
  commentAsWritten,
  file,
  inSeconds,
  optionalSeconds,
  seconds,
} from "./fields.js";

const quizSchema = z.object({
  cmid: id,
  courseid: id,
  name: z.string(),
  timeclose: optionalSeconds,
  questions: z.array(
    z.object({ entryid: id, text: z.string(), graderinfo: z.string(), maxmark: z.number() }),
  ),
});

const essaySchema = z.object({
  entryid: id,
  slot: z.number(),
  text: z.string(),
  format: z.number(),
  files: z.array(file),
  unanswered: z.boolean(),
  mark: z.number().nullable(),
  maxmark: z.number(),
  comment: z.string(),
  commentformat: z.number(),
  sequencecheck: z.number(),
});
type Essay = z.infer<typeof essaySchema>;

const pageSchema = z.object({
  attempts: z.array(
    z.object({
      id,
      userid: id,
      timefinish: seconds,
      timemodified: seconds,
      gradeheld: z.boolean(),
      essays: z.array(essaySchema),
    }),
  ),
  next: z.number(),
});

function asAnswer(essay: Essay): Answer {
  const { entryid, text, format, files, mark, maxmark, comment, commentformat } = essay;
  const given =
    mark === null
      ? undefined
      : { share: mark / maxmark, criteria: {}, comment: asText(comment, commentformat) };
  // Moodle counts a blank as nothing, and asks nobody to mark it.
  const blank = essay.unanswered ? { share: 0, criteria: {}, isAutomatic: true } : undefined;
  return {
    question: entryid,
    text: asText(text, format),
    files: files.map(asFile),
    mark: given ?? blank,
  };
}

async function readWork({ client }: MoodleCourse, quizid: string, since: Date | null) {
  const work: Work[] = [];
  let afterid = 0;
  do {
    const asked = { quizid, since: inSeconds(since), afterid };
    const page = await client.call("local_comarker_get_essay_answers", asked, pageSchema);
    for (const { id, userid, timefinish, timemodified, essays } of page.attempts) {
      if (essays.length === 0) continue;
      // An attempt that a teacher reopens keeps its id, and may be finished with other answers.
      const version = versionOf(essays);
      work.push({
        id: `${id} ${version}`,
        place: { userId: userid, attempt: id, version },
        submittedAt: timefinish,
        changedAt: timemodified,
        answers: () => Promise.resolve(essays.map(asAnswer)),
      });
    }
    afterid = page.next > afterid ? page.next : 0;
  } while (afterid > 0);
  return work;
}

function versionOf(essays: Essay[]): string {
  return fingerprint(
    essays.map(({ text, files }) => [text, files.map((one) => [one.filename, one.filesize])]),
  );
}

function slotOf({ client }: MoodleCourse, quizid: string, place: Place, question: string): Slot {
  const attemptid = place.attempt;
  let seen: Essay | undefined;
  return {
    key: `${attemptid} ${question}`,
    question,
    appendsComments: false,

    async read() {
      const asked = { quizid, attemptid };
      const page = await client.call("local_comarker_get_essay_answers", asked, pageSchema);
      const [attempt] = page.attempts;
      seen = attempt?.essays.find(({ entryid }) => entryid === question);
      if (!attempt || !seen) return { score: null, maximum: 1, comments: [], isReplaced: true };
      const comment = commentAsWritten(seen.comment);
      return {
        score: seen.mark,
        maximum: seen.maxmark,
        comments: [comment],
        detail: gist(comment) ? fingerprint(gist(comment)) : undefined,
        isReplaced: versionOf(attempt.essays) !== place.version,
        caveat: attempt.gradeheld ? "NOT_IN_GRADEBOOK" : undefined,
      };
    },

    expect: ({ share }, comment) => ({ share, detail: fingerprint(gist(comment)) }),

    async write(mark, comment, deadline) {
      if (!seen) throw new LmsError("ACTIVITY_GONE", "Moodle no longer has this attempt.");
      const { slot, maxmark, sequencecheck } = seen;
      const given = mark ? Math.min(maxmark, Number((mark.share * maxmark).toFixed(7))) : undefined;
      await client.call(
        "local_comarker_mark_essay",
        { attemptid, slot, sequencecheck, mark: given, comment: commentAsHtml(comment) },
        z.unknown(),
        deadline,
      );
    },
  };
}

export async function openQuiz(course: MoodleCourse, quizid: string): Promise<Activity> {
  if (!course.service.hasPlugin) {
    throw new LmsError("PLUGIN_MISSING", "The token's service lacks the plugin's functions.");
  }
  const quiz = await course.client.call("local_comarker_get_quiz", { quizid }, quizSchema);
  if (quiz.courseid !== course.id) throw new LmsError("ACTIVITY_GONE", "It is in another course.");
  const students = () => membersWho(course, "mod/quiz:attempt");
  return {
    description: {
      title: quiz.name,
      dueAt: quiz.timeclose,
      isAnonymous: false,
      marksEachAttempt: true,
      questions: quiz.questions.map(({ entryid, text, graderinfo, maxmark }) => ({
        key: entryid,
        text: { text, isHtml: true },
        guidance: { text: graderinfo, isHtml: true },
        maximum: maxmark,
        criteria: [],
      })),
      notes: [
        "Only the essay questions are marked here. Moodle adds the others, and decides which attempt counts and when students see their marks.",
      ],
      obstacle: quiz.questions.length === 0 ? "It has no essay question with a mark." : undefined,
    },
    async reach(userId) {
      const access = await accessOf(course, userId);
      if (!access.some(({ cmid }) => cmid === quiz.cmid)) return "nothing";
      return reachByGroup(course, quiz.cmid, userId, { students });
    },
    students,
    work: (since) => readWork(course, quizid, since),
    download: (file) => course.client.download(file),
    slots: (place, questions) =>
      Promise.resolve(questions.map((question) => slotOf(course, quizid, place, question))),
    watch: watcher(course, quiz.cmid),
  };
}
