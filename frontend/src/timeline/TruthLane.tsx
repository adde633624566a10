import { type PointerEvent, useRef, useState } from "react";
import { useStore } from "zustand";
import type { Character } from "../api/types";
import { colourOf } from "../cast/palette";
import { apply, type Change, type Slot } from "../editing/slots";
import { edit, select, useWorkspace } from "../workspace/workspace";
import { offsetOf } from "./canvas";
import { type Drag, dragged, hitTest } from "./gestures";
import { Lane } from "./Lane";
import type { Scale } from "./view";

const HEIGHT = 24;
const DRAG_PIXELS = 3;

interface Props {
  character: Character;
  chosen: boolean;
  scale: Scale;
  slots: readonly Slot[];
}

/** A lane to edit: drag on an empty stretch to draw, on a slot to move it, on its edge to trim it. */
export function TruthLane({ character, chosen, scale, slots }: Props) {
  const workspace = useWorkspace();
  const { player, store } = workspace;
  const selected = useStore(store, (state) => (chosen ? state.selected : null));
  const drag = useRef<(Drag & { x: number; moved: boolean }) | null>(null);
  const [preview, setPreview] = useState<Change | null>(null);

  const follow = (event: PointerEvent): Change | null => {
    const { x } = offsetOf(event);
    if (!drag.current) return null;
    drag.current.moved ||= Math.abs(x - drag.current.x) >= DRAG_PIXELS;
    if (!drag.current.moved) return null;
    const [change, frame] = dragged(drag.current, scale.positionAt(x), player.clock.frames);
    if (frame !== player.frame) player.pause(frame);
    return change;
  };

  return (
    <Lane
      label={`Ground truth of ${character.name}`}
      editable
      scale={scale}
      height={HEIGHT}
      slots={preview ? apply(slots, preview) : slots}
      look={{ colour: colourOf(character), hatched: false, selected: preview?.after[0]?.id ?? selected }}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        const { x } = offsetOf(event);
        const hit = hitTest(slots, scale, x);
        drag.current = {
          character: character.id,
          lane: slots,
          hit,
          from: scale.positionAt(x),
          x,
          moved: false,
        };
        select(workspace, hit?.slot);
      }}
      onPointerMove={(event) => setPreview(follow(event))}
      onPointerUp={(event) => {
        const change = follow(event);
        if (change) edit(workspace, change);
        else if (drag.current) player.seek(Math.floor(drag.current.from));
      }}
      onLostPointerCapture={() => {
        drag.current = null;
        setPreview(null);
      }}
    />
  );
}
