/** Which videos and timelines a figure rests on. */

import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { tabPath } from "../app/paths";
import { For } from "../team/roles";
import { change, KINDS, useScope } from "./address";
import { overviewQuery } from "./api";
import type { LeftOut, Scoped } from "./types";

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

export function LeftOutList({ videos }: { videos: LeftOut[] }) {
  return (
    <ul className="left-out" tabIndex={0} aria-label="Videos left out">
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
        <For least="reviewer">
          <Link className="link" href={tabPath(project, "progress")}>
            Choose for each video
          </Link>
        </For>
      </p>
      {of.left_out.length > 0 && (
        <details open={!of.videos.length}>
          <summary>What is left out, and why</summary>
          <LeftOutList videos={of.left_out} />
        </details>
      )}
    </div>
  );
}
