/** What the project's tabs have in common. */

import "./overview.css";
import { ChartBar, Download, Eye, EyeOff, Film } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { projectPath, tabPath } from "../app/paths";
import { count, timecode, UNKNOWN } from "../ui/format";
import { Empty } from "../ui/status";
import { change, queryString, useRevealed, type Values } from "./address";

export const DEPENDENT =
  "† Not independent: the ground truth was started from a run, or edited with a prediction in sight.";

export const duration = (seconds: number | null | undefined) =>
  typeof seconds === "number" ? timecode(seconds, 1) : UNKNOWN;

export function CsvLink({ project, table, query }: { project: number; table: string; query: Values }) {
  return (
    <a className="button" href={`/api/projects/${project}/${table}/csv/${queryString(query)}`} download>
      <Download /> CSV
    </a>
  );
}

export function Dagger({ independent }: { independent: boolean }) {
  return (
    <span className="dagger" title={independent ? undefined : "Not independent"}>
      {!independent && "†"}
    </span>
  );
}

/** Says that scores are hidden, or lets the user hide them again. */
export function BlindScores({ hidden }: { hidden: number }) {
  const revealed = useRevealed();
  if (!hidden && !revealed) return null;
  return (
    <div className="note report-note">
      <p>
        {revealed
          ? "Scores are shown. Hide them before you go on marking ground truth."
          : `Scores of ${count(hidden, "video")} are hidden, so that they can't sway whoever marks the ground truth.`}
      </p>
      <button className="button" onClick={() => change({ predictions: !revealed && "shown" })}>
        {revealed ? <EyeOff /> : <Eye />} {revealed ? "Hide scores" : "Show scores"}
      </button>
    </div>
  );
}

export function NoVideos({ project, children }: { project: number; children: ReactNode }) {
  return (
    <main>
      <Empty icon={Film} title="No videos yet">
        <p>{children}</p>
        <Link className="button" href={projectPath(project)}>
          Go to Videos
        </Link>
      </Empty>
    </main>
  );
}

export function NobodyYet({ project }: { project: number }) {
  return (
    <Empty icon={ChartBar} title="Nobody on screen yet">
      <p>Mark a video's ground truth, or run a method on your videos, and the figures appear here.</p>
      <Link className="button" href={tabPath(project, "progress")}>
        Go to Progress
      </Link>
    </Empty>
  );
}
