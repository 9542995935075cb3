/** The functions of the plugin in moodle/. */
import { type MoodleCall, MoodleException, type MoodleFunctions, seconds } from "./moodle-call.js";
import { isQuiz, mayGrade } from "./records.js";
import type { OwnActivity, OwnMark } from "./records.js";

const ATTEMPTS_PER_PAGE = 50;

const attemptsAt = ({ work }: OwnActivity) =>
  [...work]
    .flatMap(([student, { attempts }]) => attempts.map((attempt) => ({ ...attempt, student })))
    .sort((a, b) => a.serial - b.serial);

/** Each grading adds a step to the question's attempt. */
const stepsOf = ({ writes, gradedAt }: OwnMark) => 2 + writes.length + Number(Boolean(gradedAt));

function getEssayAnswers(call: MoodleCall) {
  const quiz = call.activity("quizid");
  const { since = 0, afterid = 0, attemptid } = call.fields;
  const wanted = attemptsAt(quiz).filter(({ serial, submittedAt }) =>
    attemptid
      ? serial === Number(attemptid)
      : serial > Number(afterid) && seconds(submittedAt) >= Number(since),
  );
  const attempts = wanted.slice(0, ATTEMPTS_PER_PAGE).map((attempt) => ({
    ...{ id: attempt.serial, userid: attempt.student.serial, gradeheld: false },
    ...{ timefinish: seconds(attempt.submittedAt), timemodified: seconds(attempt.submittedAt) },
    essays: attempt.marks.map((mark, place) => ({
      ...{ entryid: place + 1, slot: place + 1, text: attempt.texts[place], format: 1, files: [] },
      ...{
        unanswered: !attempt.texts[place],
        mark: mark.score,
        maxmark: quiz.essays[place]?.points,
      },
      ...{ comment: mark.comments[0]?.text ?? "", commentformat: 1, sequencecheck: stepsOf(mark) },
    })),
  }));
  return { attempts, next: wanted.length > attempts.length ? attempts.at(-1)?.id : 0 };
}

function markEssay({ fields, activities, account }: MoodleCall): null {
  const attempt = activities
    .flatMap(attemptsAt)
    .find(({ serial }) => serial === Number(fields.attemptid));
  const mark = attempt?.marks[Number(fields.slot) - 1];
  if (!mark) throw new MoodleException("invalidrecord");
  if (stepsOf(mark) !== Number(fields.sequencecheck)) throw new MoodleException("changedmeanwhile");
  const score = fields.mark === undefined ? null : Number(fields.mark);
  const text = String(fields.comment);
  Object.assign(mark, { score, grader: account, comments: [{ author: account, text }] });
  mark.writes.push({ score, comment: text });
  return null;
}

export const pluginFunctions: MoodleFunctions = {
  local_comarker_get_access(call) {
    const course = call.course("courseid");
    const isGrader = mayGrade(course, call.user("userid"));
    return call.activities
      .filter((one) => isGrader && one.course === course)
      .map((one) => ({
        ...{ cmid: one.serial, instance: one.serial, name: one.title, canallocate: false },
        modname: isQuiz(one) ? "quiz" : "assign",
      }));
  },
  local_comarker_get_quiz(call) {
    const { serial, course, title, dueAt, essays } = call.activity("quizid");
    const questions = essays.map(({ text, points }, place) => ({
      ...{ entryid: place + 1, text, graderinfo: "", maxmark: points },
    }));
    return { cmid: serial, courseid: course.id, name: title, timeclose: seconds(dueAt), questions };
  },
  local_comarker_get_essay_answers: getEssayAnswers,
  local_comarker_mark_essay: markEssay,
  local_comarker_watch(call) {
    call.activity("cmid").noticeUrl = String(call.fields.url);
    return null;
  },
};
