import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { videoPath } from "../app/paths";
import { Pager } from "../ui/Pager";
import { Report, Table } from "../ui/Report";
import { Awaiting } from "../ui/status";
import { searchPath, usePage, useScope } from "./address";
import { screenTimeQuery } from "./api";
import { Bars } from "./charts/Bars";
import { CsvLink, duration, NobodyYet } from "./parts";
import { Basis, ScopeFields } from "./scope";
import type { ScreenTime } from "./types";

const ROWS = 25;

export function ScreenTimeTab({ project }: { project: number }) {
  const scope = useScope();
  const time = useQuery(screenTimeQuery(project, scope));
  const seen = time.data?.characters.filter(({ seconds }) => seconds) ?? [];
  return (
    <Report
      title="Screen time"
      about="How long each character is on screen, in all and in each video."
      stale={time.isPlaceholderData}
      tools={
        <>
          <ScopeFields project={project} />
          {seen.length > 0 && <CsvLink project={project} table="screen-time" query={scope} />}
        </>
      }
    >
      {time.data && <Basis project={project} of={time.data} />}
      {!time.data ? (
        <Awaiting queries={[time]} />
      ) : seen.length ? (
        <>
          <Bars characters={seen} statement={time.data.statement} />
          <ByVideo project={project} {...time.data} characters={seen} />
        </>
      ) : (
        <NobodyYet project={project} />
      )}
    </Report>
  );
}

function ByVideo({ project, videos, characters, seconds }: ScreenTime & { project: number }) {
  const scope = useScope();
  const { first, shown, pager } = usePage(videos, ROWS);
  return (
    <>
      <Table label="Screen time by video">
        <thead>
          <tr>
            <th className="words pinned">Video</th>
            <th className="words">Rests on</th>
            <th>Time counted</th>
            {characters.map(({ id, name }) => (
              <th key={id} className="narrow" title={name}>
                <Link href={searchPath(project, [id], scope)}>{name}</Link>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((video, row) => (
            <tr key={video.video}>
              <th scope="row" className="words pinned" title={video.name}>
                <Link href={videoPath({ id: video.video, project })}>{video.name}</Link>
              </th>
              <td className="words muted">{video.rests_on}</td>
              <td className="muted">
                {video.counted_seconds
                  ? `${duration(video.counted_seconds)} of ${duration(video.duration)}`
                  : "Only what is marked"}
              </td>
              {characters.map(({ id }, column) => {
                const time = seconds[first + row]?.[column];
                return (
                  <td key={id} className={time ? undefined : "muted"}>
                    {duration(time)}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
        {videos.length > 1 && (
          <tfoot>
            <tr>
              <th scope="row" className="words pinned">
                All {videos.length} videos
              </th>
              <td colSpan={2} />
              {characters.map(({ id, seconds: total }) => (
                <td key={id}>{duration(total)}</td>
              ))}
            </tr>
          </tfoot>
        )}
      </Table>
      <Pager {...pager} />
      <p className="hint">
        Choose a name to play their scenes. A dash is unknown, not absent: the run did not look for them, or
        nothing is marked as done.
      </p>
    </>
  );
}
