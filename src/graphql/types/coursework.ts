import {
  Ctx,
  Field,
  FieldResolver,
  GraphQLISODateTime,
  ID,
  Int,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import { problemOf } from "../../activities/connection.js";
import type * as rows from "../../runtime/db/generated/client.js";
import type { SheetFormat as Format } from "../../sheets/archive-names.js";
import { layoutOf } from "../../sheets/layout.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Assignment } from "./assignment.js";
import { Problem } from "./delivery.js";
import { enumOf } from "./enums.js";

export const ActivityKind = enumOf<rows.ActivityKind>(
  "ActivityKind",
  "A kind of activity in an LMS.",
  {
    ASSIGNMENT: "An assignment, with typed text or files.",
    QUIZ: "A quiz, whose essay questions are marked.",
  },
);

export const SheetFormat = enumOf<Format>(
  "SheetFormat",
  "The file that takes uploaded work's grades back.",
  {
    MOODLE_WORKSHEET: "Moodle's grading worksheet.",
    CANVAS_GRADEBOOK: "Canvas's gradebook CSV.",
    TABLE: "A CSV with the upload's own columns for who each student is.",
  },
);

@ObjectType(doc("One of the LMS's own assignments or quizzes."))
@Allow("MARK")
export class ListedActivity {
  @Field(() => ActivityKind, doc("What it is."))
  kind!: rows.ActivityKind;

  @Field(() => ID, doc("Its id in the LMS."))
  id!: string;

  @Field(() => String, doc("Its name there."))
  title!: string;

  @Field(() => String, optional("Why it cannot be marked here."))
  obstacle?: string;

  @Field(() => ID, optional("The assignment in which it is being marked, for `openCoursework`."))
  assignmentId?: string;
}

@ObjectType(doc("The work that is already in the launched course."))
@Allow("MARK")
export class Coursework {
  @Field(() => [ListedActivity], doc("Those that the LMS lets the caller grade."))
  activities!: ListedActivity[];

  @Field(() => String, optional("What that list lacks, and why."))
  note?: string;

  @Field(() => Problem, optional("Why the LMS could not be asked."))
  problem!: Problem | null;

  @Field(
    () => String,
    optional("Where the caller lets Comarker use Canvas as them. Null in other LMSs."),
  )
  consentUrl!: string | null;

  @Field(() => Boolean, doc("Whether they have done so."))
  hasConsent!: boolean;

  @Field(() => [Assignment], doc("The assignments whose work was uploaded, newest first."))
  uploads!: rows.Assignment[];
}

@ObjectType(doc("The LMS's own activity behind an assignment, and how far its work has come in."))
@Resolver(() => Activity)
@Allow("READ_WORK")
export class Activity {
  @Field(() => ActivityKind, doc("What it is."))
  kind!: rows.ActivityKind;

  @Field(() => [String], doc("What its settings in the LMS mean for the marks."))
  notes!: string[];

  @Field(() => Boolean, doc("Whether a question, its points or its rubric has changed in the LMS."))
  isOutdated!: boolean;

  @Field(() => Int, doc("How much new work the latest reading found."))
  found!: number;

  @Field(() => Int, doc("How much of that is not in yet."))
  remaining!: number;

  @Field(() => GraphQLISODateTime, optional("When a reading last ended."))
  checkedAt!: Date | null;

  @FieldResolver(
    () => Boolean,
    doc("Whether a reading of all its work has been asked for, and has not ended."),
  )
  isChecking(@Root() { checkedAt, wholeReadAt, wholeWantedAt, problem, remaining }: rows.Activity) {
    if (!checkedAt || checkedAt < wholeWantedAt) return true;
    return problem === null && remaining === 0 && (!wholeReadAt || wholeReadAt < wholeWantedAt);
  }

  @FieldResolver(() => Problem, optional("What stopped the latest reading."))
  problem(@Root() { problem, problemDetail }: rows.Activity) {
    return problem && problemOf(problem, problemDetail);
  }
}

@Resolver(() => Assignment)
export class AssignmentSource {
  @FieldResolver(() => Activity, optional("The LMS's own activity that its work comes from."))
  @Allow("READ_WORK")
  activity(@Root() { id }: rows.Assignment, @Ctx() { app }: Context) {
    return app.db.activity.findUnique({ where: { assignmentId: id } });
  }

  @FieldResolver(() => SheetFormat, optional("Set when its work was uploaded."))
  @Allow("READ_WORK")
  sheetFormat(@Root() assignment: rows.Assignment) {
    return layoutOf(assignment)?.format;
  }
}
