import { type PointerEvent, useEffect, useState } from "react";
import { colourOf } from "../cast/palette";
import { DONE, laneOf, UNSURE } from "../editing/lanes";
import { useWorkspace } from "../workspace/workspace";
import { paintBars } from "./paintBars";
import { type Surface, usePainter } from "./painter";
import { followPointer, xIn } from "./pointer";
import { Strip } from "./Strip";
import { pan, Scale, showing } from "./view";

const HEIGHT = 18;
const PROGRESS_HEIGHT = 2;
const HANDLE_PIXELS = 5;
const LEAST_WINDOW = 6;
const SETTLE_MS = 100;

/** The whole video, and the part of it that is in sight. Drag that to pan, or its edges to zoom. */
export function Overview() {
  const { video, cast, editor, player, store } = useWorkspace();
  const painter = usePainter();
  const [lanes, setLanes] = useState(editor.lanes);
  useEffect(() => {
    // Painting every slot of a film is left until the edit has shown and been sent.
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = editor.store.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(() => setLanes(editor.lanes), SETTLE_MS);
    });
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, [editor]);
  const whole = (width: number) => new Scale({ start: 0, end: video.frames }, width);

  const paintSlots = (surface: Surface) => {
    const each = Math.min(4, (HEIGHT - PROGRESS_HEIGHT - 2) / cast.length);
    const progress = { top: HEIGHT - PROGRESS_HEIGHT, height: PROGRESS_HEIGHT };
    paintBars(
      surface,
      ...cast.map((character, row) => ({
        spans: laneOf(lanes, character.id),
        colour: colourOf(character),
        top: Math.floor(1 + row * each),
        height: Math.ceil(each),
      })),
      { spans: laneOf(lanes, DONE), colour: surface.ink("done"), ...progress },
      { spans: laneOf(lanes, UNSURE), colour: surface.ink("warning"), ...progress },
    );
  };

  const paintWindow = ({ context, scale: { view, width }, ink }: Surface) => {
    const scale = whole(width);
    const across = Math.max(LEAST_WINDOW, scale.xOf(view.end) - scale.xOf(view.start));
    const left = Math.min(scale.xOf(view.start), width - across);
    context.fillStyle = ink("panel");
    context.globalAlpha = 0.55;
    context.fillRect(0, 0, left, HEIGHT);
    context.fillRect(left + across, 0, width, HEIGHT);
    context.globalAlpha = 1;
    context.strokeStyle = ink(across < width - 1 ? "accent" : "line-strong");
    context.strokeRect(Math.round(left) + 0.5, 0.5, Math.round(across) - 1, HEIGHT - 1);
    context.fillStyle = ink("text");
    context.fillRect(Math.round(scale.xOf(player.frame)), 0, 1, HEIGHT);
  };

  const partAt = (x: number) => {
    const { view, width } = painter.scale;
    const [left, right] = [whole(width).xOf(view.start), whole(width).xOf(view.end)];
    if (right - left > 3 * HANDLE_PIXELS) {
      if (Math.abs(x - left) < HANDLE_PIXELS) return "start";
      if (Math.abs(x - right) < HANDLE_PIXELS) return "end";
    }
    return left - HANDLE_PIXELS < x && x < right + HANDLE_PIXELS ? "body" : "";
  };

  const press = (event: PointerEvent<HTMLElement>) => {
    const x = xIn(event.currentTarget, event);
    const [part, scale] = [partAt(x), whole(painter.scale.width)];
    const before = painter.scale.view;
    const view = part
      ? before
      : pan(before, scale.positionAt(x) - (before.start + before.end) / 2, video.frames);
    store.setState({ view });
    followPointer(event, {
      onDrag: (now) =>
        store.setState({
          view:
            part === "start" || part === "end"
              ? showing({ ...view, [part]: scale.positionAt(now) }, video.frames)
              : pan(view, scale.positionAt(now - x), video.frames),
        }),
      onEnd: (how) => how === "click" && player.seek(Math.floor(scale.positionAt(x))),
    });
  };

  return (
    <div className="overview">
      <Strip
        label="Overview of all slots"
        height={HEIGHT}
        whole
        paint={(surface) => paintSlots({ ...surface, scale: whole(surface.scale.width) })}
      />
      <Strip
        label="The part in sight"
        height={HEIGHT}
        inputs={() => [Math.round(whole(painter.scale.width).xOf(player.frame))]}
        paint={paintWindow}
        onPointerDown={press}
        onPointerMove={(event) => {
          if (!event.buttons) event.currentTarget.dataset.part = partAt(xIn(event.currentTarget, event));
        }}
      />
    </div>
  );
}
