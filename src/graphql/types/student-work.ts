import {
  Ctx,
  Field,
  FieldResolver,
  GraphQLISODateTime,
  Int,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import { hidesNames } from "../../access/anonymity.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { pair } from "../loaders.js";
import { connectionOf } from "../paging.js";
import { Allow } from "../rules.js";
import { termsOf, type Work } from "../terms.js";
import { TextSetAside } from "./draft.js";
import { Person } from "./people.js";
import { Submission } from "./submission.js";

@ObjectType(doc("What an instructor granted one student."))
@Allow("VIEW")
export class Extension {
  @Field(() => GraphQLISODateTime, optional("Their own due date."))
  dueAt!: Date | null;

  @Field(() => Int, doc("Attempts beyond the assignment's."))
  extraAttempts!: number;
}

@ObjectType(doc("One student's attempts at an assignment, and their terms."))
@Resolver(() => StudentWork)
@Allow("VIEW")
export class StudentWork {
  @FieldResolver(() => Person, doc("The student."))
  student(@Root() { personId }: Work, @Ctx() { load }: Context) {
    return load.person(personId);
  }

  @FieldResolver(
    () => [Submission],
    doc("Their attempts, from the first. Empty for staff under anonymous marking."),
  )
  submissions(@Root() { assignment, personId }: Work, @Ctx() { load, principal }: Context) {
    return hidesNames(principal, assignment) ? [] : load.attempts(pair(assignment.id, personId));
  }

  @FieldResolver(() => Int, doc("How many attempts they have handed in."))
  async attemptsUsed(@Root() { assignment, personId }: Work, @Ctx() { load }: Context) {
    return (await load.attempts(pair(assignment.id, personId))).length;
  }

  @FieldResolver(
    () => Submission,
    optional(
      "Their zero or excusal for handing in nothing. Null for the student while it is held.",
    ),
  )
  async absence(@Root() { assignment, personId }: Work, @Ctx() { load, principal }: Context) {
    const absence = await load.absence(pair(assignment.id, personId));
    const isHidden = absence?.state === "HELD" && !principal.permissions.has("READ_WORK");
    return absence?.state === "WITHDRAWN" || isHidden ? null : absence;
  }

  @FieldResolver(() => [TextSetAside], doc("The caller's own texts that are no longer drafts."))
  @Allow("SUBMIT")
  textsSetAside(@Root() { assignment, personId }: Work, @Ctx() { load, principal }: Context) {
    return personId === principal.id ? load.textsSetAside(pair(assignment.id, personId)) : [];
  }

  @FieldResolver(() => Extension, optional("What an instructor granted them."))
  async extension(@Root() { assignment, personId }: Work, @Ctx() { load }: Context) {
    const terms = await load.extension(pair(assignment.id, personId));
    return terms && (terms.dueAt || terms.extraAttempts > 0) ? terms : null;
  }

  @FieldResolver(
    () => GraphQLISODateTime,
    optional("Their due date: the LMS's, else the assignment's, or an extension if that is later."),
  )
  async dueAt(@Root() work: Work, @Ctx() context: Context) {
    return (await termsOf(work, context)).dueAt;
  }

  @FieldResolver(() => Int, optional("Null when any number is allowed."))
  async attemptsLeft(@Root() work: Work, @Ctx() context: Context) {
    return (await termsOf(work, context)).attemptsLeft;
  }

  @FieldResolver(
    () => Boolean,
    doc("Whether work is refused: after their due date, or once the LMS has closed it."),
  )
  async closed(@Root() work: Work, @Ctx() context: Context) {
    return (await termsOf(work, context)).closed;
  }
}

export const StudentWorkConnection = connectionOf("StudentWork", () => StudentWork);
