// What marking in teams and posting add to an assignment, a course and the viewer.
import { Ctx, FieldResolver, Int, Resolver, Root } from "type-graphql";
import { dialectOf } from "../../../lti/platforms/index.js";
import type { Principal } from "../../access/principal.js";
import { progressOfMarkers } from "../../grading/marker-progress.js";
import { draftDistribution } from "../../grading/posting/held-grades.js";
import { secondMarkingOf } from "../../grading/second-marks/compare.js";
import { learnersOf } from "../../questions/extensions.js";
import type * as rows from "../../runtime/db/generated/client.js";
import { groupsOf } from "../../teams/groups.js";
import { staffOf } from "../../teams/staff.js";
import type { Context } from "../context.js";
import { costing, doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Assignment } from "../types/assignment.js";
import { Problem } from "../types/delivery.js";
import { PointsCount } from "../types/overview.js";
import { Course } from "../types/people.js";
import { ScheduledPosting } from "../types/posting.js";
import { SecondMarking } from "../types/second-mark.js";
import { Group, MarkerProgress, StaffMember } from "../types/team.js";
import { Viewer } from "../types/viewer.js";

async function dialectFor({ app, principal: { tenantId } }: Context) {
  const platform = await app.db.platform.findUnique({ where: { tenantId } });
  return platform && dialectOf(platform);
}

@Resolver(() => Assignment)
export class AssignmentTeam {
  @FieldResolver(() => [MarkerProgress], {
    ...doc("Each marker's share, progress and averages. An assistant gets only their own."),
    ...costing(10_000),
  })
  @Allow("READ_WORK")
  async markers(@Root() assignment: rows.Assignment, @Ctx() { app, load, principal }: Context) {
    const questions = await load.questions(assignment.id);
    return progressOfMarkers(app, principal, { ...assignment, questions });
  }

  @FieldResolver(() => SecondMarking, {
    ...doc("Its sample that is marked twice."),
    ...costing(10_000),
  })
  @Allow("MANAGE")
  secondMarking(@Root() { id }: rows.Assignment, @Ctx() { app }: Context) {
    return secondMarkingOf(app, id);
  }

  @FieldResolver(() => [PointsCount], {
    ...doc("What its drafts would get, from low to high."),
    ...costing(50_000),
  })
  @Allow("READ_WORK")
  draftDistribution(@Root() assignment: rows.Assignment, @Ctx() { app, principal }: Context) {
    return draftDistribution(app, principal, assignment);
  }

  @FieldResolver(() => [ScheduledPosting], {
    ...doc("The postings that wait for their time, the next first."),
    ...costing(100),
  })
  @Allow("MANAGE")
  scheduledPostings(@Root() { id }: rows.Assignment, @Ctx() { app }: Context) {
    return app.db.posting.findMany({ where: { assignmentId: id }, orderBy: { at: "asc" } });
  }
}

@Resolver(() => Course)
export class CourseTeam {
  @FieldResolver(() => [Group], {
    ...doc("Its sections, then its groups. An assistant with limits gets those of their students."),
    ...costing(500),
  })
  @Allow("READ_WORK")
  groups(@Root() { id }: rows.Course, @Ctx() { app, principal }: Context) {
    return groupsOf(app, principal, id);
  }

  @FieldResolver(() => Int, {
    ...doc("Its students who are in no section or group, as far as the LMS has told."),
    ...costing(500),
  })
  @Allow("MANAGE")
  studentsInNoGroup(@Root() { id: courseId }: rows.Course, @Ctx() { app }: Context) {
    const where = { ...learnersOf(courseId), groups: { none: { group: { courseId } } } };
    return app.db.person.count({ where });
  }

  @FieldResolver(() => [StaffMember], {
    ...doc("Its instructors and assistants."),
    ...costing(2_000),
  })
  @Allow("MANAGE")
  staff(@Root() { id }: rows.Course, @Ctx() { app }: Context) {
    return staffOf(app.db, id);
  }
}

@Resolver(() => Viewer)
export class ViewerTeam {
  @FieldResolver(() => String, optional("Their LMS: `moodle`, `canvas` or `other`."))
  async lms(@Root() { tenantId }: Principal, @Ctx() { app }: Context) {
    return (await app.db.platform.findUnique({ where: { tenantId } }))?.dialect;
  }

  @FieldResolver(() => Boolean, doc("Whether they see only some sections or groups of the class."))
  limited(@Root() { limits }: Principal) {
    return limits.length > 0;
  }

  @FieldResolver(
    () => Problem,
    optional("Set when their launch said nothing of sections or groups."),
  )
  @Allow("READ_KEY")
  async groupsProblem(@Root() { session }: Principal, @Ctx() context: Context) {
    const dialect = session?.lacksGroups ? await dialectFor(context) : null;
    const message = "This activity does not tell Comarker of anyone's sections or groups.";
    return dialect && { message, remedy: dialect.groupsRemedy };
  }

  @FieldResolver(() => String, optional("How to record an excusal in their LMS's gradebook."))
  @Allow("READ_KEY")
  async excusalSteps(@Ctx() context: Context) {
    return (await dialectFor(context))?.excusalSteps;
  }
}
