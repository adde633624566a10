import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronDown, ChevronUp } from "lucide-react";
import { useEffect, useState } from "react";
import { ActionButton } from "../actions/ActionButton";
import { describeLength } from "../editing/describe";
import type { Span } from "../editing/lanes";
import { stillUrl } from "../shots/api";
import { lasting, timecode } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Awaiting } from "../ui/status";
import { useInSight } from "../ui/useInSight";
import { useWorkspace } from "../workspace/workspace";
import { describeDisagreement, placeOf, reviewing, visitDisagreement } from "./actions";
import { disagreementsQuery, MOST_LISTED } from "./api";
import { type Pair, useVersionOf } from "./comparison";
import { useReview } from "./state";
import type { Disagreement } from "./types";

type Kind = Disagreement["kind"];

const KINDS: Record<Kind, string> = {
  missed: "Missed",
  extra: "Extra",
  wrong_character: "Wrong character",
  edge: "Edge",
};
const PAGE = 20;
const THUMBNAIL = 160;

export function Disagreements({ pair, range }: { pair: Pair; range: Span | undefined }) {
  const [kind, setKind] = useState<Kind>();
  const query = useQuery({
    ...disagreementsQuery(pair.judged.id, pair.truth.id, useVersionOf(pair), range, kind),
    placeholderData: keepPreviousData,
  });
  const { data } = query;
  useEffect(() => {
    useReview.setState({ disagreements: data?.results ?? [] });
    return () => useReview.setState({ disagreements: [] });
  }, [data]);
  if (!data) return <Awaiting queries={[query]} />;
  return (
    <section className="disagreements" aria-label="Disagreements">
      <header>
        <h3>Disagreements</h3>
        <ActionButton action={reviewing.previous} icon={ChevronUp} />
        <ActionButton action={reviewing.next} icon={ChevronDown} />
      </header>
      <div className="kinds">
        {data.totals
          .filter((total) => total.count || total.kind === kind)
          .map((total) => (
            <button
              key={total.kind}
              data-kind={total.kind}
              aria-pressed={total.kind === kind}
              onClick={() => {
                setKind(total.kind === kind ? undefined : total.kind);
                useReview.setState({ visited: null });
              }}
            >
              <b>{KINDS[total.kind]}</b>
              <small>
                {total.count.toLocaleString("en")} · {lasting(total.seconds, 1)}
              </small>
            </button>
          ))}
      </div>
      {data.count ? <List list={data.results} /> : <p className="note">None{kind && " of this kind"}.</p>}
      {data.count > MOST_LISTED && (
        <p className="hint">
          These are the {MOST_LISTED.toLocaleString("en")} longest. Choose a range for the rest.
        </p>
      )}
    </section>
  );
}

function List({ list }: { list: Disagreement[] }) {
  const visited = useReview((state) => state.visited);
  const at = placeOf(list, visited);
  // A page that the user turned to holds until they go to another disagreement.
  const [turned, setTurned] = useState({ page: 0, visited });
  const pages = Math.ceil(list.length / PAGE);
  if (turned.visited !== visited) setTurned({ page: Math.floor(Math.max(at, 0) / PAGE), visited });
  const page = Math.min(turned.page, pages - 1);
  return (
    <>
      <ol>
        {list.slice(page * PAGE, (page + 1) * PAGE).map((one) => (
          <Row key={[one.start, one.true, one.predicted].join()} one={one} current={one === list[at]} />
        ))}
      </ol>
      <Pager page={page} pages={pages} onTurn={(to) => setTurned({ page: to, visited })} />
    </>
  );
}

function Row({ one, current }: { one: Disagreement; current: boolean }) {
  const workspace = useWorkspace();
  const { clock } = workspace.player;
  const row = useInSight<HTMLLIElement>(current);
  const middle = Math.floor((one.start + one.end) / 2);
  return (
    <li ref={row}>
      <button aria-current={current} data-kind={one.kind} onClick={() => visitDisagreement(workspace, one)}>
        <img src={stillUrl(workspace.video, middle, THUMBNAIL)} alt="" loading="lazy" />
        <b className="ellipsis">{describeDisagreement(workspace, one)}</b>
        <small className="ellipsis">
          {KINDS[one.kind]} · {describeLength(one, clock)} at {timecode(clock.timeOf(one.start), 0)}
        </small>
      </button>
    </li>
  );
}
