import { Check } from "lucide-react";
import { type KeyboardEvent, useMemo, useState } from "react";
import { useMay } from "../team/roles";
import { count } from "../ui/format";
import { nearest, type Point } from "./charts/scale";
import { ConfirmMenu } from "./ConfirmMenu";
import { type Owner, selectFace, type StudiedFace, useSelectedFace, useStudy } from "./study";
import { Thumbnail } from "./Thumbnail";
import { useConfirm } from "./useConfirm";

const PAGE = 48;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Some faces from all over the video. The surest or the earliest would make an unfair test. */
function spread(faces: StudiedFace[], amount: number): StudiedFace[] {
  const turn = ({ row }: StudiedFace) => (row * GOLDEN_RATIO) % 1;
  return [...faces].sort((a, b) => turn(a) - turn(b)).slice(0, amount);
}

/** Each face followed by its nearest on the map, so that one person's faces stand together. */
function byLikeness(faces: StudiedFace[], points: Point[]): StudiedFace[] {
  const left = faces.map((face) => ({ face, x: 0, y: 0, ...points[face.row] }));
  const chain: typeof left = [];
  while (left.length) chain.push(...left.splice(nearest(left, chain.at(-1) ?? { x: 0, y: 0 }) ?? 0, 1));
  return chain.map(({ face }) => face);
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const tiles = [...event.currentTarget.querySelectorAll("button")];
  const columns = tiles.filter((tile) => tile.offsetTop === tiles[0]?.offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return;
  event.preventDefault();
  tiles[tiles.findIndex((tile) => tile === event.target) + step]?.focus();
}

interface Props {
  title: string;
  faces: StudiedFace[];
  /** Whose they probably are. Faces that are confirmed already have none. */
  likely?: Owner;
}

export function FaceGroup({ title, faces, likely }: Props) {
  const confirm = useConfirm();
  const inspected = useSelectedFace();
  const [limit, setLimit] = useState(PAGE);
  const [ticked, setTicked] = useState<number[]>([]);
  const [anchor, setAnchor] = useState(-1);
  const points = useStudy().phases.at(-1)?.points;
  const shown = useMemo(() => byLikeness(spread(faces, limit), points ?? []), [faces, limit, points]);
  const picked = shown.filter(({ row }) => ticked.includes(row));
  const all = picked.length === shown.length;
  const tabStop = shown.find((face) => face === inspected) ?? shown[0];

  const toggle = (row: number, extend: boolean) => {
    const order = shown.map((face) => face.row);
    const ends = [row, extend && order.includes(anchor) ? anchor : row].map((end) => order.indexOf(end));
    const rows = order.slice(Math.min(...ends), Math.max(...ends) + 1);
    setTicked(ticked.includes(row) ? ticked.filter((each) => !rows.includes(each)) : [...ticked, ...rows]);
    setAnchor(row);
  };
  const send = (owner: Owner | undefined) =>
    confirm.mutate({ faces: picked, owner }, { onSuccess: () => setTicked([]) });
  const idle = !useMay("annotator") || !picked.length || confirm.isPending;

  return (
    <section className="study-card face-group" aria-label={title}>
      <header>
        <h3 className="ellipsis">{title}</h3>
        <small>
          {shown.length < faces.length
            ? `${shown.length} of ${count(faces.length, "face")}`
            : count(faces.length, "face")}
        </small>
        <button className="button quiet" onClick={() => setTicked(all ? [] : shown.map(({ row }) => row))}>
          {all ? "Select none" : `Select all ${shown.length}`}
        </button>
        {likely && (
          <button className="button primary" disabled={idle} onClick={() => send(likely)}>
            <span className="ellipsis">
              Confirm {picked.length || ""} as {likely.name}
            </span>
          </button>
        )}
        <ConfirmMenu
          label={likely ? "Someone else" : "Change"}
          disabled={idle}
          confirmed={!likely}
          onChoose={send}
        />
      </header>
      <div className="face-grid" onKeyDown={moveFocus}>
        {shown.map((face) => (
          <button
            key={face.row}
            role="checkbox"
            aria-checked={ticked.includes(face.row)}
            aria-label={`Face ${face.row + 1}, frame ${face.frame}`}
            tabIndex={face === tabStop ? 0 : -1}
            onFocus={() => selectFace(face.row)}
            onClick={({ shiftKey }) => toggle(face.row, shiftKey)}
          >
            <Thumbnail row={face.row} />
            <Check />
          </button>
        ))}
      </div>
      {shown.length < faces.length && (
        <button className="button quiet" onClick={() => setLimit(limit + 2 * PAGE)}>
          Show more
        </button>
      )}
    </section>
  );
}
