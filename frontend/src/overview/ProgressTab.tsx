import { useMutation, useQuery } from "@tanstack/react-query";
import { ArrowDown, ArrowUp, Square } from "lucide-react";
import { For } from "../team/roles";
import { count } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Report, Table } from "../ui/Report";
import { Awaiting } from "../ui/status";
import { useFinder } from "../ui/useFinder";
import { change, usePage, useParameters, useRevealed } from "./address";
import { cancelRuns, overviewQuery } from "./api";
import { BlindScores, CsvLink, DEPENDENT, NoVideos } from "./parts";
import { isRunning, ProgressRow } from "./ProgressRow";
import { RunOnAll } from "./RunOnAll";
import type { VideoProgress } from "./types";

const ROWS = 50;

/** Each column, with what it sorts by. */
const COLUMNS: Record<string, (video: VideoProgress) => string | number | null | undefined> = {
  Video: (video) => video.name,
  Length: (video) => video.duration,
  "Ground truth": (video) => video.duration && video.counted_seconds / video.duration,
  "Last run": (video) => video.last_run?.id,
  IoU: (video) => video.score?.iou,
  Precision: (video) => video.score?.precision,
  Recall: (video) => video.score?.recall,
};
const WORDY = ["Video", "Ground truth", "Last run"];
const NATURAL = new Intl.Collator(undefined, { numeric: true });

/** Empty cells come last either way. */
function sorted(videos: VideoProgress[], column: string, sign: number): VideoProgress[] {
  const key = COLUMNS[column];
  if (!Object.hasOwn(COLUMNS, column) || !key) return videos;
  return videos.toSorted((one, other) => {
    const [a, b] = [key(one) ?? null, key(other) ?? null];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "string" ? NATURAL.compare(a, String(b)) : a - Number(b));
  });
}

export function ProgressTab({ project }: { project: number }) {
  const reveal = useRevealed();
  const query = useParameters();
  const overview = useQuery(overviewQuery(project, { reveal }));
  const stop = useMutation({ mutationFn: () => cancelRuns(project) });
  const [sort, descending] = [query.get("sort") ?? "", query.has("descending")];
  const videos = overview.data?.videos ?? [];
  const { found, field, none } = useFinder(videos, "Find a video");
  const { shown, pager } = usePage(sorted(found, sort, descending ? -1 : 1), ROWS);
  const running = videos.filter(isRunning).length;

  if (!overview.data) return <Awaiting queries={[overview]} />;
  if (!videos.length)
    return (
      <NoVideos project={project}>
        Each video gets a row here, with how far it has got and how its runs score.
      </NoVideos>
    );
  return (
    <Report
      title="Progress"
      about="How far each video has got, and how its last run scores against its ground truth."
      tools={
        <>
          {field}
          <For least="reviewer">
            {running > 0 && (
              <button className="button" onClick={() => stop.mutate()}>
                <Square /> Stop runs on {count(running, "video")}
              </button>
            )}
          </For>
          <CsvLink project={project} table="overview" query={{ reveal }} />
          <For least="reviewer">
            <RunOnAll project={project} />
          </For>
        </>
      }
    >
      <BlindScores hidden={videos.filter((video) => video.score_hidden).length} />
      <Table label="Videos">
        <thead>
          <tr>
            {Object.keys(COLUMNS).map((title) => (
              <th
                key={title}
                className={WORDY.includes(title) ? "words" : undefined}
                aria-sort={title === sort ? (descending ? "descending" : "ascending") : undefined}
              >
                <button
                  onClick={() => change({ sort: title, descending: title === sort && !descending, page: 0 })}
                >
                  {title} {title === sort && (descending ? <ArrowDown /> : <ArrowUp />)}
                </button>
              </th>
            ))}
            <th className="words">Screen time and search rest on</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((video) => (
            <ProgressRow key={video.id} project={project} video={video} />
          ))}
        </tbody>
      </Table>
      {none}
      <Pager {...pager} />
      <p className="hint">Scores count only what is marked as done, and not unsure, in the ground truth.</p>
      {shown.some(({ score }) => score && score.truth_origin !== "blind") && (
        <p className="hint">{DEPENDENT}</p>
      )}
    </Report>
  );
}
