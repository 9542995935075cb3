import { Command } from "commander";
import { csvLines } from "../files/csv.js";
import { withApp } from "./with-app.js";

const HEADINGS = ["month", "tenant", "course", "courseId", "calls", "promptTokens", "replyTokens"];

export function judgeUsageCommand(): Command {
  return new Command("judge-usage")
    .description("Print the judge's calls and tokens for each course and month, as CSV.")
    .action(() =>
      withApp(async ({ db }) => {
        const rows = await db.judgeUsage.findMany({
          orderBy: [{ month: "desc" }, { calls: "desc" }],
          include: { tenant: true },
        });
        const courses = await db.course.findMany({ select: { id: true, title: true } });
        const titles = new Map(courses.map(({ id, title }) => [id, title]));
        const cells = rows.map(({ month, tenant, courseId, calls, promptTokens, replyTokens }) => [
          ...[month, tenant.name, titles.get(courseId) ?? "", courseId],
          ...[calls, Number(promptTokens), Number(replyTokens)],
        ]);
        process.stdout.write(csvLines([HEADINGS, ...cells], "\n"));
      }),
    );
}
