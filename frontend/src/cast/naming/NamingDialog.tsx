import "./naming.css";
import { CheckCheck, ScanFace, Undo2 } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Character } from "../../api/types";
import { Dialog } from "../../ui/Dialog";
import { Empty, Loading } from "../../ui/status";
import { closeNaming } from "../state";
import type { Group } from "../types";
import { GroupRow, KNOWN_NAMES } from "./GroupRow";
import { awaitsName, sections } from "./groups";
import { accepting, useSteps } from "./steps";

interface Props {
  groups: Group[] | undefined;
  everyone: Character[];
  /** Where the analysis stands, unless it is done. */
  pending: ReactNode;
}

export function NamingDialog({ groups, everyone, pending }: Props) {
  return (
    <Dialog
      title="Name the cast"
      description={
        groups?.length
          ? `The people ${pending ? "found so far" : "in this video"}, longest on screen first. Name those who matter; the app picks their pictures.`
          : "The app finds the people in this video, and you name those who matter."
      }
      wide
      interrupts
      onClose={closeNaming}
    >
      {groups?.length ? (
        <Groups groups={groups} everyone={everyone} growing={!!pending} />
      ) : groups ? (
        <Empty icon={ScanFace} title="No clear faces were found">
          <p>Add characters by name in the cast panel, and give them pictures there.</p>
        </Empty>
      ) : pending ? (
        <div className="empty">
          {pending}
          <p>You can also close this, and add characters by name in the cast panel.</p>
        </div>
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}

/** If the groups are still growing at first, each keeps its place: no row may move while it is typed in. */
function useSteadyOrder(groups: Group[], growing: boolean): Group[] {
  const [order, setOrder] = useState(growing ? groups.map(({ id }) => id) : null);
  if (!order) return groups;
  const newcomers = groups.filter(({ id }) => !order.includes(id));
  if (newcomers.length) setOrder([...order, ...newcomers.map(({ id }) => id)]);
  return order.flatMap((place) => groups.find(({ id }) => id === place) ?? []);
}

function Groups(props: { groups: Group[]; everyone: Character[]; growing: boolean }) {
  const { everyone } = props;
  const groups = useSteadyOrder(props.groups, props.growing);
  const { perform, text, canUndo } = useSteps();
  const root = useRef<HTMLDivElement>(null);
  const { main, brief, ignored } = sections(groups);
  const suggested = main.filter((group) => awaitsName(group) && group.suggestion !== null);

  /** To the next person without a name, or else to Done. */
  const advance = (from?: Element) => {
    const stops = [...(root.current?.querySelectorAll<HTMLElement>("[data-stop]") ?? [])];
    const later = stops.slice(from ? stops.findIndex((stop) => stop === from) + 1 : 0);
    later.find((stop) => stop.dataset.stop === "true")?.focus();
  };
  useEffect(() => {
    // After the dialog has taken the focus for itself.
    const frame = requestAnimationFrame(() => advance());
    return () => cancelAnimationFrame(frame);
  }, []);

  const undoByKey = (event: KeyboardEvent) => {
    const typing =
      event.target instanceof HTMLInputElement && event.target.value !== event.target.defaultValue;
    if (typing || event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    perform("undo");
  };
  const rows = (shown: Group[]) => (
    <ul>
      {shown.map((group) => (
        <GroupRow key={group.id} {...{ group, groups, everyone, perform, advance }} />
      ))}
    </ul>
  );
  return (
    <div className="naming" ref={root} tabIndex={-1} onKeyDown={undoByKey}>
      <div className="naming-list">
        {rows(main)}
        {brief.length > 0 && <Aside title={`Seen briefly (${brief.length})`}>{rows(brief)}</Aside>}
        {ignored.length > 0 && <Aside title={`Ignored (${ignored.length})`}>{rows(ignored)}</Aside>}
      </div>
      <datalist id={KNOWN_NAMES}>
        {everyone.map(({ id, name }) => (
          <option key={id} value={name} />
        ))}
      </datalist>
      <footer>
        <p className="hint">
          <kbd>Enter</kbd> names and moves on · <kbd>Delete</kbd> ignores · Click faces to split or drop them
        </p>
        <p className="ellipsis" role="status">
          {text}
        </p>
        <button className="button" aria-disabled={!canUndo} onClick={() => perform("undo")}>
          <Undo2 /> Undo
        </button>
        {suggested.length > 0 && (
          <button className="button" onClick={() => perform(accepting(suggested))}>
            <CheckCheck /> Accept all suggestions
          </button>
        )}
        <button className="button primary" data-stop onClick={closeNaming}>
          Done
        </button>
      </footer>
    </div>
  );
}

/** Its rows are made only when it is opened, since a film has hundreds of passers-by. */
function Aside({ title, children }: { title: string; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}
