import { useQuery } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import { Link } from "wouter";
import { videoPath } from "../app/paths";
import { For } from "../team/roles";
import { count, UNKNOWN } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Report, Table } from "../ui/Report";
import { Awaiting, Empty } from "../ui/status";
import { change, usePage, useParameters, useRevealed } from "./address";
import { comparisonQuery } from "./api";
import { BlindScores, CsvLink, Dagger, DEPENDENT } from "./parts";
import { RunOnAll } from "./RunOnAll";
import type { Measure, MethodComparison } from "./types";

const COLUMNS = 10;
const MEASURES: Record<Measure, string> = { iou: "IoU", precision: "Precision", recall: "Recall" };

type Figure = { value: number; independent: boolean } | null | undefined;

export function MethodsTab({ project }: { project: number }) {
  const reveal = useRevealed();
  const asked = useParameters().get("measure");
  const measure = (Object.keys(MEASURES) as Measure[]).find((each) => each === asked) ?? "iou";
  const comparison = useQuery(comparisonQuery(project, { reveal, measure }));
  if (!comparison.data) return <Awaiting queries={[comparison]} />;
  const any = comparison.data.rows.length > 0;
  return (
    <Report
      title="Methods"
      about={`${MEASURES[measure]} against ground truth in per cent, pooled over each video's characters.`}
      stale={comparison.isPlaceholderData}
      tools={
        <>
          {any && (
            <>
              <select
                aria-label="Measure"
                value={measure}
                onChange={({ target }) => change({ measure: target.value })}
              >
                {Object.entries(MEASURES).map(([name, label]) => (
                  <option key={name} value={name}>
                    {label}
                  </option>
                ))}
              </select>
              <CsvLink project={project} table="comparison" query={{ reveal, measure }} />
            </>
          )}
          <For least="reviewer">
            <RunOnAll project={project} />
          </For>
        </>
      }
    >
      <BlindScores hidden={comparison.data.hidden} />
      {any ? (
        <ComparisonTable project={project} {...comparison.data} />
      ) : comparison.data.hidden ? (
        <Empty icon={FlaskConical} title="Scores are hidden">
          <p>Choose Show scores to compare the methods that have run.</p>
        </Empty>
      ) : (
        <Empty icon={FlaskConical} title="Nothing to compare yet">
          <p>
            Finish the ground truth of a video, then run each method that you want to compare on all videos.
          </p>
        </Empty>
      )}
    </Report>
  );
}

function ComparisonTable({ project, videos, rows }: MethodComparison & { project: number }) {
  const { first, shown, pager } = usePage(videos, COLUMNS);
  const uneven = rows.some(({ mean, common_mean }) => mean?.videos !== common_mean?.videos);
  const models = new Set(rows.map((row) => row.models));
  const best = (figures: Figure[]) =>
    rows.length > 1 ? Math.max(...figures.map((each) => each?.value ?? 0)) : NaN;
  const bestOf = shown.map((_, index) => best(rows.map(({ cells }) => cells[first + index])));
  const bestMean = best(rows.map((row) => row.common_mean));
  return (
    <>
      <Table label="Methods by video">
        <thead>
          <tr>
            <th className="words">Stride</th>
            <th className="words">Method</th>
            {shown.map(({ video, name, finished }) => (
              <th key={video} title={name} className="narrow">
                {name}
                {!finished && <small className="run-state">unfinished</small>}
              </th>
            ))}
            <th className="total">Mean</th>
            {uneven && <th>Mean in common</th>}
          </tr>
        </thead>
        {[...new Set(rows.map(({ stride }) => stride))].map((stride) => (
          <tbody key={stride}>
            {rows
              .filter((row) => row.stride === stride)
              .map((row, index, group) => (
                <tr key={index}>
                  {!index && (
                    <th scope="rowgroup" rowSpan={group.length} className="words">
                      {stride ?? UNKNOWN}
                    </th>
                  )}
                  <th scope="row" className="words wraps">
                    {row.method}
                    <small className="run-state">
                      {[row.settings, models.size > 1 && row.models].filter(Boolean).join(" · ")}
                    </small>
                  </th>
                  {shown.map(({ video }, column) => {
                    const cell = row.cells[first + column];
                    const figure = <Percent figure={cell} best={bestOf[column]} />;
                    const path = `${videoPath({ id: video, project })}?run=${cell?.run ?? ""}`;
                    return <td key={video}>{cell ? <Link href={path}>{figure}</Link> : figure}</td>;
                  })}
                  <td className="total">
                    <Percent figure={row.mean} best={uneven ? undefined : bestMean} />
                    {uneven && <small className="run-state">{count(row.mean?.videos ?? 0, "video")}</small>}
                  </td>
                  {uneven && (
                    <td>
                      <Percent figure={row.common_mean} best={bestMean} />
                    </td>
                  )}
                </tr>
              ))}
          </tbody>
        ))}
      </Table>
      <Pager {...pager} />
      <p className="hint">
        Each figure is the newest run with those settings, and counts only what is done and not unsure. The
        best in each column is bold.{" "}
        {models.size === 1 && !models.has("") && `Models: ${[...models].join()}.`}
      </p>
      {uneven && (
        <p className="hint">
          Not every method has run on every video, so compare them by the mean in common: it covers the{" "}
          {count(rows[0]?.common_mean?.videos ?? 0, "video")} that all have run on.
        </p>
      )}
      {rows.some(({ mean }) => mean && !mean.independent) && <p className="hint">{DEPENDENT}</p>}
    </>
  );
}

function Percent({ figure, best }: { figure: Figure; best?: number }) {
  const text = figure ? (100 * figure.value).toFixed(2) : UNKNOWN;
  return (
    <>
      {figure && figure.value === best ? <strong>{text}</strong> : text}
      <Dagger independent={figure?.independent ?? true} />
    </>
  );
}
