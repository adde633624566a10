import { useState } from "react";
import { useWorkspace } from "../workspace/workspace";
import { Filmstrip } from "./filmstrip";
import { usePainter } from "./painter";
import { paintSpans } from "./paintLane";
import { scrub } from "./pressLane";
import { Strip } from "./Strip";
import { ticks } from "./view";

const RULER_HEIGHT = 20;
const STRIP_HEIGHT = 36;

/** Times and the filmstrip. Dragging along it scrubs. */
export function Ruler() {
  const workspace = useWorkspace();
  const { video, player } = workspace;
  const painter = usePainter();
  const [filmstrip] = useState(() => new Filmstrip(video, painter.repaint));
  return (
    <Strip
      className="ruler"
      label="Ruler and filmstrip"
      height={RULER_HEIGHT + STRIP_HEIGHT}
      inputs={() => [filmstrip.loaded, player.store.getState().loop]}
      onPointerDown={(event) => scrub(workspace, painter, event)}
      paint={(surface) => {
        const { context, scale, ink } = surface;
        filmstrip.paint(surface, RULER_HEIGHT, STRIP_HEIGHT);
        for (const { frame, label } of ticks(scale, player.clock)) {
          const x = Math.round(scale.xOf(frame));
          context.fillStyle = ink("line-strong");
          context.fillRect(x, 5, 1, RULER_HEIGHT - 5);
          context.fillStyle = ink("muted");
          context.fillText(label, x + 5, RULER_HEIGHT / 2 + 1);
        }
        const { loop } = player.store.getState();
        if (loop) paintSpans(surface, [loop], ink("accent"), RULER_HEIGHT - 3, 3);
      }}
    />
  );
}
