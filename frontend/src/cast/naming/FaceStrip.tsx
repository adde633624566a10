import { Check, CornerDownRight, Play, RotateCcw, Split, Star, X } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import type { Character } from "../../api/types";
import { count } from "../../ui/format";
import { useWorkspace } from "../../workspace/workspace";
import { closeNaming } from "../state";
import type { Appearance, Group } from "../types";
import { GroupMenu } from "./GroupMenu";
import { dropping, moving, splitting, type Step } from "./steps";

const FOLDED = 10;

interface Props {
  group: Group;
  groups: Group[];
  everyone: Character[];
  title: string;
  perform: (step: Step) => void;
}

/** A group's faces, to select and then split off, move or drop. It is one stop for the Tab key. */
export function FaceStrip({ group, groups, everyone, title, perform }: Props) {
  const { player } = useWorkspace();
  const list = useRef<HTMLDivElement>(null);
  const [unfolded, setUnfolded] = useState(false);
  const [picked, setPicked] = useState<number[]>([]);
  const [place, setPlace] = useState(0);

  // The character's pictures are never folded away: a wrong face does harm only there.
  const spare = group.faces.filter(({ face }) => face === null);
  const folded = unfolded ? [] : spare.slice(Math.max(FOLDED - group.faces.length + spare.length, 0));
  const shown = group.faces.filter((face) => !folded.includes(face));
  const active = shown[Math.min(place, shown.length - 1)];
  const selected = group.faces.filter(({ id }) => picked.includes(id));
  const restoring = selected.every(({ dropped }) => dropped);

  const select = (face: Appearance, range: boolean) => {
    const at = shown.indexOf(face);
    const span = shown.slice(Math.min(at, place), Math.max(at, place) + 1).map(({ id }) => id);
    if (range) setPicked([...picked, ...span]);
    else setPicked(picked.includes(face.id) ? picked.filter((id) => id !== face.id) : [...picked, face.id]);
    setPlace(at);
  };
  const act = (step: Step) => {
    perform(step);
    setPicked([]);
    list.current?.focus();
  };
  const drop = (faces: Appearance[]) => {
    const kept = faces.filter(({ dropped }) => !dropped);
    act(kept.length ? dropping(group, kept, true) : dropping(group, faces, false));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!active) return;
    const at = shown.indexOf(active);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: shown.length - 1 }[event.key];
    if (to !== undefined) setPlace(shown[to] ? to : at);
    else if (event.key === " ") select(active, false);
    else if (event.key === "Delete" || event.key === "Backspace") drop(selected.length ? selected : [active]);
    else return;
    event.preventDefault();
  };

  return (
    <div className="group-faces">
      <div className="face-strip">
        <div
          ref={list}
          role="listbox"
          aria-label={`Faces of ${title}`}
          aria-multiselectable
          aria-orientation="horizontal"
          aria-activedescendant={`appearance-${active?.id}`}
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          {shown.map((face) => {
            const label = `Frame ${face.frame}${face.dropped ? ", dropped" : face.face ? ", used as a picture" : ""}`;
            const isSelected = selected.includes(face);
            return (
              <div
                key={face.id}
                id={`appearance-${face.id}`}
                role="option"
                aria-label={label}
                aria-selected={isSelected}
                title={label}
                data-active={face === active}
                data-dropped={face.dropped}
                onClick={({ shiftKey }) => select(face, shiftKey)}
              >
                <img src={face.portrait_url} alt="" loading="lazy" draggable={false} />
                {isSelected ? <Check /> : face.dropped ? <X /> : face.face && <Star />}
              </div>
            );
          })}
        </div>
        {group.faces.length > FOLDED && (
          <button className="button quiet" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            {unfolded ? "Fewer" : `${folded.length} more`}
          </button>
        )}
      </div>
      {selected.length > 0 && (
        <div className="group-selection">
          <small>{count(selected.length, "face")} selected</small>
          <button className="button" onClick={() => drop(selected)}>
            {restoring ? <RotateCcw /> : <X />} {restoring ? "Restore" : "Drop"}
          </button>
          {selected.length < group.faces.length && (
            <button className="button" onClick={() => act(splitting(group, selected))}>
              <Split /> Split off
            </button>
          )}
          <GroupMenu
            trigger={
              <button className="button">
                <CornerDownRight /> Move to…
              </button>
            }
            offered={(other) => other !== group}
            onChoose={(other) => act(moving(selected, group, other))}
            {...{ groups, everyone }}
          />
          {selected.length === 1 && (
            <button
              className="button"
              onClick={() => {
                player.seek(selected[0]?.frame ?? 0);
                closeNaming();
              }}
            >
              <Play /> Show in the video
            </button>
          )}
        </div>
      )}
    </div>
  );
}
