import {
  Arg,
  Ctx,
  Field,
  Float,
  ID,
  InputType,
  Int,
  Mutation,
  ObjectType,
  Query,
  Resolver,
} from "type-graphql";
import { SPREADSHEET_MEDIA_TYPES } from "../../files/spreadsheet.js";
import { findAssignment } from "../../questions/lookup.js";
import { checkLimit } from "../../runtime/limits.js";
import type { SheetFormat as Format } from "../../sheets/archive-names.js";
import { previewUpload } from "../../sheets/read-upload.js";
import { returnFile } from "../../sheets/return-file.js";
import { uploadWork } from "../../sheets/upload-work.js";
import type { Context } from "../context.js";
import { costing, defaulting, doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { SheetFormat } from "../types/coursework.js";
import { contentOf, Download, FileInput } from "./files.js";

@ObjectType(doc("A column of an uploaded sheet."))
@Allow("MANAGE")
export class SheetColumn {
  @Field(() => Int, doc("Its place, from 0."))
  column!: number;

  @Field(() => String, doc("Its heading."))
  heading!: string;

  @Field(() => String, doc("The start of its first filled cell."))
  sample!: string;

  @Field(() => Float, optional("What the sheet says that it is marked out of."))
  maximum?: number;

  @Field(() => Boolean, doc("Whether its heading says that it holds answers."))
  isLikely!: boolean;
}

@ObjectType(doc("What a sheet of work is."))
@Allow("MANAGE")
export class SheetPreview {
  @Field(() => SheetFormat, doc("The file that its grades will go back in."))
  format!: Format;

  @Field(() => Int, doc("How many rows it has."))
  rowCount!: number;

  @Field(() => Boolean, doc("Whether it holds no answers, and so goes with a zip."))
  needsArchive!: boolean;

  @Field(
    () => [SheetColumn],
    doc("Those that may hold answers or, in a gradebook, the assignments."),
  )
  columns!: SheetColumn[];
}

@InputType(
  doc("A sheet of answers, a zip of submissions, or a zip with its worksheet or gradebook."),
)
export class UploadWorkInput {
  @Field(() => ID, doc("An assignment with no link, and no work but what was uploaded."))
  assignmentId!: string;

  @Field(() => FileInput, optional("A CSV, TSV or xlsx file."))
  sheet?: FileInput | null;

  @Field(
    () => FileInput,
    optional("A zip. A large one can be sent as several, each with some students."),
  )
  archive?: FileInput | null;

  @Field(
    () => [Int],
    defaulting([], "The sheet's column for each question or, in a gradebook, for the assignment."),
  )
  columns!: number[];

  @Field(() => Boolean, defaulting(true, "Marks that the sheet already has become examples."))
  takesMarks!: boolean;

  @Field(() => Int, defaulting(0, "The `next` of the call before."))
  from!: number;
}

@ObjectType(doc("A student or a file that was left out."))
@Allow("MANAGE")
export class SkippedWork {
  @Field(() => String, doc("As the upload names them."))
  name!: string;

  @Field(() => String, doc("Why, in a few words."))
  reason!: string;
}

@ObjectType(doc("What one call stored."))
@Allow("MANAGE")
export class UploadedWork {
  @Field(() => Int, doc("Students who had no work here."))
  added!: number;

  @Field(() => Int, doc("Students whose work has changed."))
  replaced!: number;

  @Field(() => Int, doc("Students whose work is here already."))
  unchanged!: number;

  @Field(() => [SkippedWork], doc("What was left out."))
  skipped!: SkippedWork[];

  @Field(() => Int, doc("How many students the upload has."))
  total!: number;

  @Field(() => Int, optional("If some remain, call again with this as `from`."))
  next!: number | null;
}

@ObjectType(doc("The grades of uploaded work, for the system that it came from."))
@Allow("MANAGE")
export class ReturnFile {
  @Field(() => Download, doc("The file to import there."))
  file!: Download;

  @Field(() => Int, doc("How many grades it holds."))
  graded!: number;

  @Field(() => Int, doc("How many submissions it lacks, since they have no released grade."))
  waiting!: number;
}

@Resolver()
export class SheetOperations {
  @Query(() => SheetPreview, {
    ...doc("Looks at a sheet of work. Nothing is stored."),
    ...costing(250_000),
  })
  @Allow("MANAGE")
  previewSheet(@Arg("file", () => FileInput, doc("A CSV, TSV or xlsx file.")) file: FileInput) {
    return previewUpload(contentOf(file));
  }

  @Mutation(() => UploadedWork, {
    ...doc(
      "Stores each student's work, to be scored and marked. The same work twice is stored once.",
    ),
    ...costing(250_000),
  })
  @Allow("MANAGE")
  async uploadWork(
    @Ctx() { app, principal }: Context,
    @Arg("input", () => UploadWorkInput, doc("The files.")) input: UploadWorkInput,
  ) {
    const { assignmentId, sheet, archive, columns, from, takesMarks } = input;
    checkLimit("questions", columns.length, "columns");
    const assignment = await findAssignment(app, principal, assignmentId);
    return uploadWork(app, principal, assignment, {
      ...{ columns, from, takesMarks },
      sheet: sheet ? contentOf(sheet) : undefined,
      archive: archive ? contentOf(archive)[0] : undefined,
    });
  }

  @Query(() => ReturnFile, {
    ...doc("The released grades of uploaded work, as a file that the same system imports."),
    ...costing(250_000),
  })
  @Allow("MANAGE")
  async returnFile(
    @Ctx() { app, principal }: Context,
    @Arg("assignmentId", () => ID, doc("The assignment.")) assignmentId: string,
  ) {
    const assignment = await findAssignment(app, principal, assignmentId);
    const { bytes, ...counts } = await returnFile(app, principal, assignment);
    const title = assignment.title.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
    const base64 = Buffer.from(bytes).toString("base64");
    const name = `${title} to import.csv`.trim();
    return { ...counts, file: { name, mediaType: SPREADSHEET_MEDIA_TYPES.csv, base64 } };
  }
}
