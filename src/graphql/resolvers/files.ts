import {
  Arg,
  Ctx,
  Field,
  Float,
  ID,
  InputType,
  Mutation,
  ObjectType,
  Query,
  Resolver,
} from "type-graphql";
import { z } from "zod";
import { editable } from "../../access/editing.js";
import { readDocument } from "../../files/document.js";
import { SPREADSHEET_MEDIA_TYPES } from "../../files/spreadsheet.js";
import { PREVIEW_ROWS } from "../../files/table-preview.js";
import { previewTable, readTable } from "../../files/table.js";
import { exportGrades } from "../../grading/export.js";
import { findAssignment, findQuestion } from "../../questions/lookup.js";
import { parseInput } from "../../runtime/input.js";
import { checkLimit } from "../../runtime/limits.js";
import { importExamples } from "../../training/import.js";
import type { Context } from "../context.js";
import { costing, defaulting, doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { SpreadsheetFormat } from "../types/enums.js";
import { ColumnsInput, ImportResult, TablePreview } from "../types/import.js";

@InputType(doc("An uploaded file. Its format is told from its content."))
export class FileInput {
  @Field(() => String, doc("Its bytes."))
  base64!: string;

  @Field(() => String, optional("For a text file that is not UTF-8, such as `windows-1252`."))
  encoding?: string | null;

  @Field(() => String, optional("For a workbook. By default, the first with known headings."))
  sheet?: string | null;

  @Field(
    () => Boolean,
    optional("For a table whose answers' HTML tags are part of what is marked."),
  )
  keepHtml?: boolean | null;
}

@ObjectType(doc("A file to save."))
@Allow("READ_WORK")
export class Download {
  @Field(() => String, doc("A name for it."))
  name!: string;

  @Field(() => String, doc("Its media type."))
  mediaType!: string;

  @Field(() => String, doc("Its bytes."))
  base64!: string;
}

export function bytesOf(base64: string) {
  return Buffer.from(parseInput(z.base64("The file is not valid base64."), base64), "base64");
}

export function contentOf({ base64, encoding, sheet, keepHtml }: FileInput) {
  return [
    bytesOf(base64),
    { encoding: encoding ?? undefined, sheet: sheet ?? undefined, keepHtml: keepHtml === true },
  ] as const;
}

@Resolver()
export class FileOperations {
  @Query(() => String, {
    ...doc("The text of a .txt, .docx, .odt or .pdf file. Nothing is stored."),
    ...costing(250_000),
  })
  @Allow("SUBMIT", "SCORE")
  async readDocument(
    @Arg("file", () => FileInput, doc("The file, up to 10 MiB.")) file: FileInput,
  ) {
    return (await readDocument(...contentOf(file))).text;
  }

  @Query(() => TablePreview, {
    ...doc("The top of a CSV, TSV or xlsx file, to choose its columns. Nothing is stored."),
    ...costing(250_000),
  })
  @Allow("AUTHOR")
  previewTable(
    @Arg("file", () => FileInput, doc("The file.")) file: FileInput,
    @Arg("criteria", () => [String], optional("The names of criteria, to find their columns."))
    criteria: string[] | null | undefined,
  ) {
    checkLimit("pageSize", criteria?.length ?? 0, "criteria");
    return previewTable(...contentOf(file), criteria ?? []);
  }

  @Mutation(() => ImportResult, {
    ...doc(
      "Adds a file's marked rows as examples, all or none, and corrects the marks of those that are held.",
    ),
    ...costing(250_000),
  })
  @Allow("AUTHOR")
  async importExamples(
    @Ctx() { app, principal }: Context,
    @Arg("questionId", () => ID, doc("The question.")) questionId: string,
    @Arg("file", () => FileInput, doc("A CSV, TSV or xlsx file.")) file: FileInput,
    @Arg("columns", () => ColumnsInput, doc("Where the answers and marks are."))
    columns: ColumnsInput,
    @Arg("dryRun", () => Boolean, defaulting(false, "Checks and counts, and changes nothing."))
    dryRun: boolean,
    @Arg("outOf", () => Float, optional("What the marks are out of, whatever their heading says."))
    outOf: number | null | undefined,
    @Arg(
      "keepZeros",
      () => Boolean,
      defaulting(false, "Every essay in this Canvas report is graded."),
    )
    keepZeros: boolean,
  ) {
    const question = await editable(app, principal, findQuestion(app, principal, questionId));
    const criteria = columns.criteria?.map(({ name, column }) => [name, column] as const);
    const result = await importExamples(app, principal, question, {
      table: await readTable(...contentOf(file)),
      columns: {
        text: columns.text,
        score: columns.score ?? undefined,
        criteria: criteria && Object.fromEntries(criteria),
      },
      studentIdColumn: columns.studentId,
      outOf: outOf ?? undefined,
      keepZeros,
      dryRun,
    });
    return { ...result, marks: result.marks.slice(0, PREVIEW_ROWS) };
  }

  @Query(() => Download, {
    ...doc("Every submission's answers and grade, as a spreadsheet."),
    ...costing(250_000),
  })
  @Allow("READ_WORK")
  async exportGrades(
    @Ctx() { app, principal }: Context,
    @Arg("assignmentId", () => ID, doc("The assignment.")) assignmentId: string,
    @Arg("format", () => SpreadsheetFormat, doc("The format.")) format: "csv" | "xlsx",
    @Arg(
      "hideNames",
      () => Boolean,
      defaulting(
        false,
        "Gives each student's alias, and neither their name nor their id. Anonymous marking always does.",
      ),
    )
    hideNames: boolean,
    @Arg("timeZone", () => String, defaulting("UTC", "For its times, such as `Europe/Paris`."))
    timeZone: string,
  ) {
    const assignment = await findAssignment(app, principal, assignmentId);
    const bytes = await exportGrades(app, principal, assignment, { format, hideNames, timeZone });
    const title = assignment.title.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
    return {
      name: `${title} grades.${format}`.trim(),
      mediaType: SPREADSHEET_MEDIA_TYPES[format],
      base64: Buffer.from(bytes).toString("base64"),
    };
  }
}
