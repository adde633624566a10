import { ExternalLink, Pause, Play, SkipBack, SkipForward } from "lucide-react";
import { type KeyboardEvent, memo, useEffect, useRef } from "react";
import { Link } from "wouter";
import { videoPath } from "../../app/paths";
import { count, lasting, timecode } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { Pager } from "../../ui/Pager";
import { change, queryString } from "../address";
import { RESULTS_PER_PAGE } from "../api";
import { duration } from "../parts";
import type { SearchResult, SearchResults } from "../types";
import { ResultPlayer } from "./ResultPlayer";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

const goTo = (index: number) => change({ result: index && index + 1 });

interface Props {
  project: number;
  title: string;
  /** The page of results that holds number `at`, counted from 0. */
  found: SearchResults;
  at: number;
  playing: boolean;
  setPlaying: (playing: boolean) => void;
}

export function Results({ project, title, found, at, playing, setPlaying }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const page = Math.floor(at / RESULTS_PER_PAGE);
  const first = page * RESULTS_PER_PAGE;
  const videos = new Map(found.videos.map((video) => [video.video, video]));
  const result = found.results[at - first];
  const step = (by: number) => goTo(Math.max(0, Math.min(at + by, found.count - 1)));

  useEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    row?.scrollIntoView({ block: "nearest" });
    if (list.current?.contains(document.activeElement)) row?.focus();
  }, [at]);

  const onKeyDown = (event: KeyboardEvent) => {
    const by = STEPS[event.key];
    if (by) step(by);
    else if (event.key === " ") setPlaying(!playing);
    else return;
    event.preventDefault();
  };

  if (!result) return null;
  const video = videos.get(result.video);
  const source = video?.kind === "correction" ? { timeline: video.timeline } : { run: video?.run ?? 0 };
  return (
    <div className="results">
      <section aria-label="Player">
        <ResultPlayer
          result={result}
          next={found.results.slice(at - first).find((each) => each.video !== result.video)}
          playing={playing}
          onEnd={() => (at + 1 < found.count ? step(1) : setPlaying(false))}
          onToggle={() => setPlaying(!playing)}
        />
        <footer>
          <IconButton icon={SkipBack} label="Previous result" onClick={() => step(-1)} />
          <button className="button primary" onClick={() => setPlaying(!playing)}>
            {playing ? <Pause /> : <Play />} {playing ? "Pause" : "Play"}
          </button>
          <IconButton icon={SkipForward} label="Next result" onClick={() => step(1)} />
          <p className="ellipsis" role="status" aria-label="Result" aria-live={playing ? "off" : "polite"}>
            <b>
              {(at + 1).toLocaleString("en")} of {found.count.toLocaleString("en")}
            </b>{" "}
            · {video?.name} · <span className="muted">{video?.rests_on}</span>
          </p>
          <Link
            className="button quiet"
            href={videoPath({ id: result.video, project }) + queryString({ frame: result.start, ...source })}
          >
            <ExternalLink /> Open here
          </Link>
        </footer>
      </section>
      <section aria-label="Results">
        <header>
          <h2 className="ellipsis" title={title}>
            {title}
          </h2>
          <p className="muted">
            {count(found.count, "result")}, {duration(found.seconds)} in all
          </p>
        </header>
        <ol ref={list} onKeyDown={onKeyDown} onKeyUp={(event) => event.key === " " && event.preventDefault()}>
          {found.results.map((each, index) => (
            <Row
              key={index}
              result={each}
              name={videos.get(each.video)?.name}
              index={first + index}
              current={first + index === at}
              setPlaying={setPlaying}
            />
          ))}
        </ol>
        <Pager
          page={page}
          pages={Math.ceil(found.count / RESULTS_PER_PAGE)}
          onTurn={(to) => goTo(to * RESULTS_PER_PAGE)}
        />
      </section>
    </div>
  );
}

interface RowProps extends Pick<Props, "setPlaying"> {
  result: SearchResult;
  name?: string;
  index: number;
  current: boolean;
}

const Row = memo(function Row({ result, name, index, current, setPlaying }: RowProps) {
  const { start_seconds: start, end_seconds: end } = result;
  return (
    <li>
      <button
        aria-current={current}
        tabIndex={current ? 0 : -1}
        onClick={() => {
          goTo(index);
          setPlaying(true);
        }}
      >
        <span className="ellipsis">{name}</span> <span>{timecode(start)}</span>{" "}
        <span>{lasting(end - start)}</span>
      </button>
    </li>
  );
});
