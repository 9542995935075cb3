import "./progress-bar.css";
import { Progress } from "@base-ui/react/progress";

export function ProgressBar({ label, fraction }: { label: string; fraction: number }) {
  return (
    <Progress.Root value={fraction} max={1} className="progress">
      <Progress.Label className="small muted">{label}</Progress.Label>
      <Progress.Track className="progress-track">
        <Progress.Indicator className="progress-indicator" />
      </Progress.Track>
    </Progress.Root>
  );
}
