/** What the project's tabs have in common. */

import "./overview.css";
import "../panels/panels.css";
import { useQuery } from "@tanstack/react-query";
import { ChartBar, Download, Eye, EyeOff, Film } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { projectPath, tabPath } from "../app/paths";
import { count, timecode } from "../ui/format";
import { Empty } from "../ui/status";
import { change, KINDS, queryString, useRevealed, useScope, type Values } from "./address";
import { overviewQuery } from "./api";
import type { LeftOut, Scoped } from "./types";

export const UNKNOWN = "–";
export const DEPENDENT =
  "† Not independent: the ground truth was started from a run, or edited with a prediction in sight.";

export const duration = (seconds: number | null | undefined) =>
  typeof seconds === "number" ? timecode(seconds, 1) : UNKNOWN;

export function Report(props: {
  title: string;
  about: string;
  tools?: ReactNode;
  stale?: boolean;
  children: ReactNode;
}) {
  return (
    <main className="library report" aria-busy={props.stale}>
      <header>
        <div>
          <h1>{props.title}</h1>
          <p className="muted">{props.about}</p>
        </div>
        <div className="report-tools">{props.tools}</div>
      </header>
      {props.children}
    </main>
  );
}

/** A table that scrolls sideways, by keyboard too. */
export function Table({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="report-table" role="region" aria-label={label} tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}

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

export function ScopeFields({ project }: { project: number }) {
  const videos = useQuery(overviewQuery(project, { reveal: false })).data?.videos ?? [];
  const scope = useScope();
  const set = (name: string, value: string) => change({ [name]: value, page: 0, result: 0 });
  return (
    <>
      <select
        aria-label="Videos"
        value={scope.video ?? ""}
        onChange={({ target }) => set("video", target.value)}
      >
        <option value="">All videos</option>
        {videos.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <select
        aria-label="Rests on"
        value={scope.rests_on ?? ""}
        onChange={({ target }) => set("rests_on", target.value)}
      >
        <option value="">Best available timeline</option>
        {Object.entries(KINDS).map(([kind, label]) => (
          <option key={kind} value={kind}>
            {label}
          </option>
        ))}
      </select>
    </>
  );
}

export function Reasons({ videos }: { videos: LeftOut[] }) {
  return (
    <ul className="reasons" tabIndex={0} aria-label="Videos left out">
      {videos.map(({ video, name, reason }) => (
        <li key={video}>{reason.includes(name) ? reason : `${name}: ${reason}`}</li>
      ))}
    </ul>
  );
}

export function Basis({ project, of }: { project: number; of: Scoped }) {
  if (!of.videos.length && !of.left_out.length) return null;
  return (
    <div className="note">
      <p>
        {of.statement}{" "}
        <Link className="plain-link" href={tabPath(project, "progress")}>
          Choose for each video
        </Link>
      </p>
      {of.left_out.length > 0 && (
        <details>
          <summary>What is left out, and why</summary>
          <Reasons videos={of.left_out} />
        </details>
      )}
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
