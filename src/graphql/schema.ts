import "reflect-metadata";
import type { GraphQLSchema } from "graphql";
import { buildSchemaSync, type PubSub } from "type-graphql";
import { limitDates } from "./dates.js";
import { AssignmentOperations, ReusableQuestion } from "./resolvers/assignments.js";
import { CourseworkOperations } from "./resolvers/coursework.js";
import { DraftOperations } from "./resolvers/drafts.js";
import { EventOperations } from "./resolvers/events.js";
import { FileOperations } from "./resolvers/files.js";
import { GradingOperations, Release } from "./resolvers/grading.js";
import { LmsOperations } from "./resolvers/lms.js";
import { OversightOperations } from "./resolvers/oversight.js";
import { PictureOperations } from "./resolvers/pictures.js";
import { PostingOperations } from "./resolvers/posting.js";
import { ScoringOperations } from "./resolvers/scoring.js";
import { SheetOperations } from "./resolvers/sheets.js";
import { SubmissionOperations } from "./resolvers/submissions.js";
import { Subscriptions } from "./resolvers/subscriptions.js";
import { AssignmentTeam, CourseTeam, ViewerTeam } from "./resolvers/team-fields.js";
import { TeamOperations } from "./resolvers/teams.js";
import { TrainingOperations } from "./resolvers/training.js";
import { WorkspaceOperations } from "./resolvers/workspace.js";
import { enforceRules } from "./rules.js";
import { Answer } from "./types/answer.js";
import { Assignment } from "./types/assignment.js";
import { AuditEvent } from "./types/audit-event.js";
import { Concern } from "./types/concern.js";
import { Activity, AssignmentSource } from "./types/coursework.js";
import { Delivery } from "./types/delivery.js";
import { Draft } from "./types/draft.js";
import { MovedGrade } from "./types/edit-preview.js";
import { Event } from "./types/event.js";
import { Example } from "./types/example.js";
import { CriterionExplanation, Explanation, Feature } from "./types/explanation.js";
import { Appeal, Grade, GradePart } from "./types/grade.js";
import { Judge, JudgeRecord } from "./types/judge.js";
import { LmsLink } from "./types/lms-link.js";
import { PointProposal } from "./types/marked-work.js";
import { Mark, PrivateNote } from "./types/marking.js";
import { Model, TrainingRun } from "./types/model.js";
import { Oversight } from "./types/oversight.js";
import { Course } from "./types/people.js";
import { Picture } from "./types/picture.js";
import { ScheduledPosting } from "./types/posting.js";
import { Prediction } from "./types/prediction.js";
import { Question } from "./types/question.js";
import { ComparedMark, MarkComparison } from "./types/second-mark.js";
import { StudentWork } from "./types/student-work.js";
import { Submission } from "./types/submission.js";
import { Group, MarkerProgress, StaffMember } from "./types/team.js";
import { Upload } from "./types/upload.js";
import { Viewer } from "./types/viewer.js";
import { Webhook } from "./types/webhook.js";

const OPERATIONS = [
  AssignmentOperations,
  CourseworkOperations,
  DraftOperations,
  EventOperations,
  FileOperations,
  GradingOperations,
  LmsOperations,
  OversightOperations,
  PictureOperations,
  PostingOperations,
  ScoringOperations,
  SheetOperations,
  SubmissionOperations,
  Subscriptions,
  TeamOperations,
  TrainingOperations,
  WorkspaceOperations,
] as const;

const TYPES_WITH_RESOLVERS = [
  Answer,
  Concern,
  Activity,
  Assignment,
  AssignmentSource,
  AuditEvent,
  Course,
  CriterionExplanation,
  Delivery,
  Appeal,
  Draft,
  Event,
  Example,
  Explanation,
  Feature,
  Grade,
  GradePart,
  Judge,
  JudgeRecord,
  LmsLink,
  Mark,
  MovedGrade,
  Model,
  Oversight,
  Picture,
  PointProposal,
  Prediction,
  PrivateNote,
  Question,
  Release,
  ReusableQuestion,
  StudentWork,
  Submission,
  TrainingRun,
  Upload,
  Viewer,
  Webhook,
  AssignmentTeam,
  ComparedMark,
  CourseTeam,
  Group,
  MarkComparison,
  MarkerProgress,
  ScheduledPosting,
  StaffMember,
  ViewerTeam,
] as const;

export const schema: GraphQLSchema = enforceRules(
  buildSchemaSync({
    resolvers: [...OPERATIONS, ...TYPES_WITH_RESOLVERS],
    // type-graphql wants one to exist, though every subscription here brings its own source.
    pubSub: {} as PubSub,
  }),
);

limitDates(schema);

// type-graphql has no way to describe the root types.
for (const [type, description] of [
  [schema.getQueryType(), "Reads, and scoring that stores nothing."],
  [schema.getMutationType(), "Changes to what is stored."],
  [schema.getSubscriptionType(), "Live states, sent as server-sent events."],
] as const) {
  if (type) type.description = description;
}
