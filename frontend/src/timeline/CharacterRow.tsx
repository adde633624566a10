import { useStore } from "zustand";
import type { Character, TimelineSlot } from "../api/types";
import { colourOf, tinted } from "../cast/palette";
import { Portrait } from "../cast/Portrait";
import { choose } from "../cast/state";
import type { Slot } from "../editing/slots";
import { ratio } from "../runs/describe";
import { useInSight } from "../ui/useInSight";
import { useWorkspace } from "../workspace/workspace";
import { offsetOf } from "./canvas";
import { Lane } from "./Lane";
import { TruthLane } from "./TruthLane";
import type { Scale } from "./view";

const PREDICTION_HEIGHT = 16;

interface Props {
  character: Character;
  chosen: boolean;
  scale: Scale;
  truth: readonly Slot[];
  /** Undefined when no run is shown. */
  predicted: readonly TimelineSlot[] | undefined;
  iou: number | null;
}

export function CharacterRow({ character, chosen, scale, truth, predicted, iou }: Props) {
  const { player, store } = useWorkspace();
  const markIn = useStore(store, (state) => (chosen ? state.markIn : null));
  const row = useInSight<HTMLDivElement>(chosen);

  return (
    <div
      ref={row}
      className="timeline-row character-row"
      role="group"
      aria-label={character.name}
      data-chosen={chosen}
      style={tinted(character)}
      onPointerDown={() => choose(character.id)}
    >
      <div className="row-head">
        <Portrait character={character} />
        <div className="row-name">
          <b className="ellipsis" title={character.name}>
            {character.name}
          </b>
          {predicted && <small>{iou === null ? "No ground truth" : `IoU ${ratio(iou)}`}</small>}
        </div>
        {predicted && (
          <div className="lane-names" aria-hidden>
            <span>run</span>
            <span>true</span>
          </div>
        )}
      </div>
      <div className="lanes">
        {predicted && (
          <Lane
            label={`Prediction for ${character.name}`}
            scale={scale}
            height={PREDICTION_HEIGHT}
            slots={predicted}
            look={{ colour: colourOf(character), hatched: true, selected: null }}
            onPointerDown={(event) => player.seek(Math.floor(scale.positionAt(offsetOf(event).x)))}
          />
        )}
        <TruthLane character={character} chosen={chosen} scale={scale} slots={truth} />
        {markIn !== null ? (
          <Marking from={markIn} scale={scale} />
        ) : (
          chosen &&
          !truth.length && (
            <p className="lane-hint">Drag here to mark when they are on screen, or press I and O</p>
          )
        )}
      </div>
    </div>
  );
}

/** The slot that O would make. */
function Marking({ from, scale }: { from: number; scale: Scale }) {
  const frame = useStore(useWorkspace().player.store, (state) => state.frame);
  const left = Math.max(scale.xOf(Math.min(from, frame)), -2);
  return <div className="marking" style={{ left, width: scale.xOf(Math.max(from, frame) + 1) - left }} />;
}
