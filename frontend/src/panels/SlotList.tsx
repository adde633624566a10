import { ArrowDown, ArrowUp } from "lucide-react";
import { useDeferredValue, useMemo, useState } from "react";
import { useStore } from "zustand";
import { visit } from "../actions/marking";
import { tinted } from "../cast/palette";
import { describeLength, describeRemarks, describeSpan } from "../editing/describe";
import { byStart, type Item, slotsIn } from "../editing/lanes";
import { count, timecode } from "../ui/format";
import { Pager } from "../ui/Pager";
import { useInSight } from "../ui/useInSight";
import { select, selection, useWorkspace } from "../workspace/workspace";

const PAGE = 50;
const COLUMNS = ["Character", "Start", "Length"] as const;

/** The slots as a table, which says all that the canvas shows. */
export function SlotList() {
  const workspace = useWorkspace();
  const { cast, editor, player, store } = workspace;
  const { clock } = player;
  // Sorting a film's slots again can wait until the edit has shown.
  const lanes = useDeferredValue(useStore(editor.store, (state) => state.lanes));
  const selected = useStore(store, (state) => state.selected);
  const [order, setOrder] = useState({ column: "Start" as (typeof COLUMNS)[number], sign: 1 });
  const [search, setSearch] = useState("");
  const [wantedPage, setPage] = useState(0);
  const characters = useMemo(() => new Map(cast.map((character) => [character.id, character])), [cast]);

  const slots = useMemo(() => {
    const names = cast.toSorted((a, b) => a.name.localeCompare(b.name));
    const ranks = new Map(names.map(({ id }, rank) => [id, rank]));
    const value = {
      Character: (slot: Item) => ranks.get(slot.lane) ?? 0,
      Start: (slot: Item) => slot.start,
      Length: (slot: Item) => clock.timeOf(slot.end) - clock.timeOf(slot.start),
    }[order.column];
    const wanted = search.trim().toLowerCase();
    return slotsIn(lanes)
      .filter(
        (slot) =>
          !wanted ||
          `${characters.get(slot.lane)?.name} ${describeRemarks(slot)}`.toLowerCase().includes(wanted),
      )
      .sort((a, b) => order.sign * (value(a) - value(b)) || byStart(a, b));
  }, [lanes, cast, characters, clock, order, search]);
  // The list turns to a slot that is selected alone, and can be turned away again.
  const [followed, setFollowed] = useState<string>();
  const [only] = selected.size === 1 ? selected : [];
  const place = only === followed ? -1 : slots.findIndex(({ id }) => id === only);
  if (only !== followed && (!only || place >= 0)) {
    setFollowed(only);
    if (only) setPage(Math.floor(place / PAGE));
  }
  const row = useInSight<HTMLTableRowElement>(followed);
  const pages = Math.max(1, Math.ceil(slots.length / PAGE));
  const page = Math.min(wantedPage, pages - 1);

  const pick = (slot: Item, adding: boolean) => {
    if (!adding) {
      visit(workspace, slot);
      return;
    }
    const others = selection(workspace).filter(({ id }) => id !== slot.id);
    select(workspace, selected.has(slot.id) ? others : [...others, slot]);
  };

  return (
    <aside className="panel" aria-label="Slots">
      <header>
        <h2>{count(slots.length, "slot")}</h2>
        <Pager page={page} pages={pages} onTurn={setPage} />
      </header>
      <div className="panel-body">
        <input
          type="search"
          aria-label="Find slots"
          placeholder="Find a name, tag or note"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
        />
        <table className="slot-list" aria-label="Slots" aria-rowcount={slots.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {COLUMNS.map((column) => {
                const sign = column === order.column ? order.sign : 0;
                return (
                  <th
                    key={column}
                    scope="col"
                    aria-sort={sign ? (sign > 0 ? "ascending" : "descending") : undefined}
                  >
                    <button
                      onClick={() => {
                        setOrder({ column, sign: -sign || 1 });
                        setPage(0);
                      }}
                    >
                      {column}
                      {sign > 0 && <ArrowUp />}
                      {sign < 0 && <ArrowDown />}
                    </button>
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {slots.slice(page * PAGE, (page + 1) * PAGE).map((slot, index) => {
              const character = characters.get(slot.lane);
              const remarks = describeRemarks(slot);
              return (
                <tr
                  key={slot.id}
                  ref={slot.id === followed ? row : undefined}
                  aria-rowindex={page * PAGE + index + 2}
                  style={character && tinted(character)}
                >
                  <th scope="row">
                    <button
                      aria-label={[character?.name, remarks, describeSpan(slot, clock)]
                        .filter(Boolean)
                        .join(", ")}
                      title={[character?.name, remarks].filter(Boolean).join(": ")}
                      aria-pressed={selected.has(slot.id)}
                      onClick={(event) => pick(slot, event.shiftKey || event.ctrlKey || event.metaKey)}
                    >
                      <span className="ellipsis">{character?.name}</span>
                      {remarks && <small className="ellipsis">{remarks}</small>}
                    </button>
                  </th>
                  <td>{timecode(clock.timeOf(slot.start))}</td>
                  <td>{describeLength(slot, clock)}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
        {!slots.length && (
          <p className="hint">{search ? "No slot matches." : "The slots that you mark are listed here."}</p>
        )}
      </div>
    </aside>
  );
}
