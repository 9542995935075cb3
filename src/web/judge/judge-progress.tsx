import { useQuery } from "@tanstack/react-query";
import { queryOf } from "../api/queries.js";
import { JudgeProgressDocument } from "../generated/graphql.js";
import { POLL_MS } from "../staff/polling.js";
import { countOf } from "../text/format.js";
import { Notice } from "../ui/notice.js";
import { ProgressBar } from "../ui/progress-bar.js";
import { useHasJudge } from "./has-judge.js";

interface Props {
  questionId: string;
  /** The question's, where the page shows several. */
  number?: number;
}

/** How far the judge has read, or what stops it. It shows nothing while the judge is idle. */
export function JudgeProgress({ questionId, number }: Props) {
  const { data } = useQuery({
    ...queryOf(JudgeProgressDocument, { questionId }),
    enabled: useHasJudge(),
    refetchInterval: POLL_MS,
  });
  const { judge, progress } = data?.question ?? {};
  if (!judge || !progress) return null;

  const { toRead, problem } = judge;
  const where = number === undefined ? "" : `Question ${number}: `;
  if (problem) {
    return (
      <Notice tone="caution">
        {where}
        {problem === "JUDGE_CAP_REACHED"
          ? "This course has used its share of the judge. It goes on next month, or when your administrator raises the cap."
          : "The judge is not answering. Comarker keeps trying."}{" "}
        Until then, an answer that it has not read waits for your mark.
      </Notice>
    );
  }
  if (toRead === 0) return null;
  return (
    <ProgressBar
      label={`${where}The judge has ${countOf(toRead, "answer")} left to read`}
      fraction={1 - toRead / Math.max(toRead, progress.answers, progress.examples)}
    />
  );
}
