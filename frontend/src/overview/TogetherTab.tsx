import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { Pager } from "../ui/Pager";
import { Report, Table } from "../ui/Report";
import { Awaiting } from "../ui/status";
import { searchPath, usePage, useScope } from "./address";
import { togetherQuery } from "./api";
import { Matrix } from "./charts/Matrix";
import { CsvLink, duration, NobodyYet } from "./parts";
import { Basis, ScopeFields } from "./scope";
import type { Together } from "./types";

const ROWS = 15;

export function TogetherTab({ project }: { project: number }) {
  const scope = useScope();
  const together = useQuery(togetherQuery(project, scope));
  const seen = together.data?.characters.filter(({ seconds }) => seconds) ?? [];
  return (
    <Report
      title="Who appears with whom"
      about="How long each two characters are on screen together. Choose a pair to play their scenes."
      stale={together.isPlaceholderData}
      tools={
        <>
          <ScopeFields project={project} />
          {seen.length > 0 && <CsvLink project={project} table="together" query={scope} />}
        </>
      }
    >
      {together.data && <Basis project={project} of={together.data} />}
      {!together.data ? (
        <Awaiting queries={[together]} />
      ) : seen.length ? (
        <div className="together">
          <Matrix
            {...together.data}
            characters={seen}
            onPick={(pair) => navigate(searchPath(project, pair, scope))}
          />
          <Pairs project={project} {...together.data} />
        </div>
      ) : (
        <NobodyYet project={project} />
      )}
    </Report>
  );
}

function Pairs({ project, characters, seconds }: Together & { project: number }) {
  const scope = useScope();
  const pairs = characters
    .flatMap((one, row) =>
      characters.slice(0, row).map((other, column) => ({ one, other, time: seconds[row]?.[column] ?? 0 })),
    )
    .filter(({ time }) => time)
    .sort((a, b) => b.time - a.time);
  const { shown, pager } = usePage(pairs, ROWS);
  if (!pairs.length) return <p className="hint">No two characters are on screen at the same time.</p>;
  return (
    <div>
      <Table label="Pairs">
        <thead>
          <tr>
            <th className="words">Pair</th>
            <th>Together</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ one, other, time }) => (
            <tr key={`${one.id} ${other.id}`}>
              <th scope="row" className="words wraps">
                <Link href={searchPath(project, [other.id, one.id], scope)}>
                  {other.name} and {one.name}
                </Link>
              </th>
              <td>{duration(time)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      <Pager {...pager} />
    </div>
  );
}
