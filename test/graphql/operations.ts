import { GOOD } from "../support/school.js";

const QUESTION = `{ kind: SHORT_ANSWER, text: "Why?", references: ["The tilt."], scale: { max: 3 } }`;
const FILE = `{ base64: "${Buffer.from("text,score\nThe tilt,2\n").toString("base64")}" }`;

const instructors = ["instructor", "manageKey"];
const markers = [...instructors, "assistant"];
const authors = [...instructors, "administrator"];
const workReaders = [...markers, "readKey"];
const keyReaders = [...workReaders, "administrator"];
const scorers = [...markers, "administrator", "scoreKey"];
const course = [...keyReaders, "scoreKey", "auditKey", "student", "classmate", "observer"];
const outsiders = ["otherInstructor", "otherTenant", "otherCourseKey", "workspaceKey"];
const managingKeys = ["manageKey", "otherCourseKey", "workspaceKey"];

/** Every operation, aimed at one student's work in one course, with the callers who may run it. */
export function operationsOn({
  assignment,
  question,
  submission,
  answer,
  courseId,
  studentId,
  run,
  model,
  delivery,
  appeal,
  comment,
  note,
  webhook,
  group,
  posting,
  assistantId,
  picture,
}) {
  const a = `assignmentId: "${assignment}"`;
  const q = `questionId: "${question}"`;
  const s = `submissionId: "${submission}"`;
  // A revision that has moved on, so that the callers who may mark all meet the same conflict.
  const seen = `[{ id: "${answer}", revision: 99 }]`;
  return {
    query: [
      ["viewer { role }", [...course, ...outsiders]],
      ["courses { totalCount }", [...course, ...outsiders]],
      ["assignments { totalCount }", [...course, ...outsiders]],
      ["reusableQuestions { totalCount }", [...authors, ...outsiders]],
      [`course(id: "${courseId}") { id }`, course],
      [`assignment(id: "${assignment}") { id }`, course],
      [`question(id: "${question}") { id }`, course],
      [`picture(id: "${picture}") { id }`, course],
      [`submission(id: "${submission}") { id }`, [...workReaders, "student"]],
      [`answer(id: "${answer}") { id }`, [...workReaders, "student"]],
      [`trainingRun(id: "${run}") { id }`, keyReaders],
      [`scoreText(${a}, text: "${GOOD}") { score }`, scorers],
      [`scoreTexts(${a}, texts: ["${GOOD}"]) { prediction { score } }`, scorers],
      [`evaluateModel(${a}, answers: [{ text: "${GOOD}", score: 3 }]) { count }`, scorers],
      [`tryQuestion(question: ${QUESTION}, text: "Tilt") { score }`, [...authors, ...outsiders]],
      ['suggestKeyPoints(reference: "The axis is tilted.")', [...authors, ...outsiders]],
      ["defaultLanguage", [...authors, ...outsiders]],
      [`previewTable(file: ${FILE}) { rowCount }`, [...authors, ...outsiders]],
      [`previewRemoval(${q}) { examples }`, instructors],
      [`readDocument(file: ${FILE})`, [...scorers, "student", "classmate", ...outsiders]],
      [`previewEdit(id: "${assignment}", input: {}) { regraded }`, instructors],
      [`previewDeletion(id: "${assignment}") { submissions }`, instructors],
      [`settledAnswers(${q}) { ids }`, workReaders],
      [`proposePoint(${q}, pointId: "none") { met }`, markers],
      [`exportGrades(${a}, format: CSV) { name }`, workReaders],
      [`previewAsStudent(${a}, ${s}) { id }`, workReaders],
      ["coursework { note }", [...markers, ...outsiders]],
      [`previewSheet(file: ${FILE}) { rowCount }`, [...instructors, ...outsiders]],
      [`returnFile(${a}) { graded }`, instructors],
      ["events { latestCursor }", [...keyReaders, ...outsiders]],
      ["webhooks { id }", managingKeys],
      ["oversight { name }", [...managingKeys, "auditKey", "administrator"]],
      [`auditTrail(filter: { courseId: "${courseId}" }) { totalCount }`, ["manageKey", "auditKey"]],
    ],
    subscription: [
      ['events(after: "not a cursor") { cursor }', [...keyReaders, ...outsiders]],
      [`submissionChanged(id: "${submission}") { id }`, [...workReaders, "student"]],
      [`trainingProgress(id: "${run}") { id }`, keyReaders],
    ],
    mutation: [
      ['createWebhook(input: { url: "not a URL" }) { secret }', managingKeys],
      [`resumeWebhook(id: "${webhook}") { id }`, ["manageKey"]],
      [`deleteWebhook(id: "${webhook}")`, ["manageKey"]],
      [`claimAlike(${q}) { left }`, markers],
      [`claimMarking(${q}) { withOthers }`, markers],
      [
        `answerAddedQuestion(${s}, answer: { ${q}, text: "Late" }) { id }`,
        ["student", "manageKey"],
      ],
      [
        `createAssignment(input: { title: "New", courseId: "${courseId}", questions: [${QUESTION}] }) { id }`,
        authors,
      ],
      [`updateAssignment(id: "${assignment}", input: {}) { id }`, instructors],
      [`deleteAssignment(id: "${assignment}")`, instructors],
      [`linkAssignment(${a}) { jwt }`, authors],
      ["addCourseworkLink { jwt }", [...authors, ...outsiders]],
      ['takeActivity(kind: QUIZ, id: "1") { id }', [...instructors, ...outsiders]],
      ["openCoursework", [...markers, ...outsiders]],
      [`checkActivity(${a}) { found }`, instructors],
      [`takeActivityChanges(${a}) { id }`, instructors],
      ["withdrawConsent", [...markers, ...outsiders]],
      [`uploadWork(input: { ${a} }) { added }`, instructors],
      [`refreshRoster(${a}) { id }`, instructors],
      [`grantExtension(input: { ${a}, studentId: "${studentId}" }) { dueAt }`, instructors],
      [`addExamples(${a}, examples: []) { id }`, instructors],
      [
        `importExamples(${q}, file: ${FILE}, columns: { text: 0, score: 1 }, dryRun: true) { added }`,
        instructors,
      ],
      [`removeExamples(${q}, ids: [])`, instructors],
      [`trainModel(${a}, epochs: 0) { id }`, instructors],
      [`cancelTraining(id: "${run}") { id }`, instructors],
      [`pinModel(${q}, modelId: "${model}") { id }`, instructors],
      [`unpinModel(${q}) { id }`, instructors],
      [`resumeAutomaticRelease(${q}) { id }`, instructors],
      [`saveDraft(${q}, text: "The") { savedAt }`, ["student", "classmate"]],
      [
        `setTextAside(input: { ${a}, ${q}, id: "one", text: "The" }) { id }`,
        ["student", "classmate"],
      ],
      [`deleteTextSetAside(id: "one")`, ["student", "classmate"]],
      [`uploadAnswer(name: "a.txt", file: ${FILE}) { text }`, ["student", "classmate"]],
      [`submit(input: { ${a}, text: "" }) { id }`, ["student", "classmate", "manageKey"]],
      [`uploadPicture(base64: "") { id }`, [...markers, "administrator", ...outsiders]],
      [`openAppeal(${s}) { id }`, ["student", "manageKey"]],
      [`acknowledgeConcern(answerId: "${answer}") { id }`, instructors],
      [`resolveAppeal(id: "${appeal}") { id }`, instructors],
      [`markAnswers(input: { answers: ${seen}, score: 1 }) { id }`, markers],
      [`undoMarks(answers: ${seen}) { id }`, markers],
      [
        `judgePoint(pointId: "none", answers: [{ id: "${answer}", revision: 99, met: true }]) { id }`,
        markers,
      ],
      [`addNote(answerId: "${answer}", text: "Check.") { id }`, markers],
      [`deleteNote(id: "${note}")`, ["instructor"]],
      [`referAnswer(answerId: "${answer}", referred: false) { id }`, markers],
      [`saveComment(${q}, text: "Good.") { id }`, markers],
      [`deleteSavedComment(id: "${comment}")`, markers],
      [`releaseGrades(input: { ${a}, dryRun: true }) { leftWaiting }`, instructors],
      [`unpostGrades(input: { ${a}, at: "2000-01-01T00:00:00Z" }) { changed }`, instructors],
      [`postGrades(input: { ${a} }) { changed }`, instructors],
      [`cancelPosting(id: "${posting}")`, instructors],
      [`setAbsence(input: { ${a}, studentIds: ["${studentId}"] }) { dueAt }`, instructors],
      [
        `updateStaffMember(input: { courseId: "${courseId}", personId: "${assistantId}" }) { isAssistant }`,
        instructors,
      ],
      [`nameGroup(id: "${group}", name: "Tuesday") { id }`, instructors],
      [`allocateMarking(input: { ${a}, markerId: "${assistantId}" }) { id }`, instructors],
      [`drawForSecondMarks(${a}, count: 0)`, instructors],
      [`cancelSecondMarks(${a})`, instructors],
      [`chooseMark(answer: { id: "${answer}", revision: 99 }, keep: FIRST) { state }`, instructors],
      [`identifyWriter(answerId: "${answer}") { id }`, instructors],
      [`withdrawGrade(${s}) { id }`, instructors],
      [`restoreGrade(${s}) { id }`, instructors],
      [`retryDelivery(id: "${delivery}") { id }`, instructors],
      [`resolveDeliveryConflict(id: "${delivery}", keep: LMS) { id }`, instructors],
    ],
  };
}
