import { useLeaveWarning } from "../frame/leave-warning.js";
import { countOf } from "../text/format.js";
import { takeFocus } from "../ui/focus.js";
import { Notice } from "../ui/notice.js";
import { ProgressBar } from "../ui/progress-bar.js";
import type { Totals } from "./upload-files.js";

interface Props {
  isPending: boolean;
  fraction: number;
  error: Error | null;
  totals: Totals | undefined;
}

const MOST_NAMES = 10;

function listed(names: string[]): string {
  const more = names.length > MOST_NAMES ? `, and ${names.length - MOST_NAMES} more` : "";
  return names.slice(0, MOST_NAMES).join("; ") + more;
}

export function UploadProgress({ isPending, fraction, error, totals }: Props) {
  useLeaveWarning(isPending);
  if (isPending) return <ProgressBar label="Uploading. Keep this page open." fraction={fraction} />;
  if (error) {
    return (
      <Notice tone="bad">
        {error.message}
        {fraction > 0 && " What has been uploaded stays, and trying again adds only the rest."}
      </Notice>
    );
  }
  if (!totals) return null;
  const { added, replaced, unchanged, skipped } = totals;
  return (
    <section tabIndex={-1} ref={takeFocus}>
      <Notice tone={skipped.length > 0 ? "caution" : "good"}>
        <p>
          {countOf(added, "submission")} added.
          {replaced > 0 && ` ${replaced} replaced by newer work.`}
          {unchanged > 0 && ` ${unchanged} here already.`}
        </p>
        {[...new Set(skipped.map(({ reason }) => reason))].map((reason) => (
          <p key={reason}>
            Left out, {reason}:{" "}
            <bdi>
              {listed(skipped.filter((one) => one.reason === reason).map(({ name }) => name))}
            </bdi>
          </p>
        ))}
      </Notice>
    </section>
  );
}
