import { useEffect, useState } from "react";
import { useWorkspace } from "../workspace/workspace";
import { DragReadout } from "./DragReadout";
import { Filmstrip } from "./filmstrip";
import { paintBars } from "./paintBars";
import { usePainter } from "./painter";
import { scrub } from "./pressLane";
import { Strip } from "./Strip";
import { ticks } from "./view";

const RULER_HEIGHT = 20;
const STRIP_HEIGHT = 36;

/** Times and the filmstrip. Dragging along it scrubs. */
export function Ruler() {
  const workspace = useWorkspace();
  const { video, player, store } = workspace;
  const painter = usePainter();
  const [filmstrip] = useState(() => new Filmstrip(video, STRIP_HEIGHT, painter.repaint));
  useEffect(
    () =>
      store.subscribe(({ view, preview }, before) => {
        if (view !== before.view || preview !== before.preview) filmstrip.postpone();
      }),
    [store, filmstrip],
  );
  return (
    <div className="ruler">
      <Strip
        label="Ruler and filmstrip"
        height={RULER_HEIGHT + STRIP_HEIGHT}
        inputs={() => [filmstrip.loaded, player.store.getState().loop]}
        onPointerDown={(event) => scrub(workspace, painter, event)}
        paint={(surface) => {
          const { context, scale, ink } = surface;
          const { loop } = player.store.getState();
          if (loop)
            paintBars(surface, { spans: [loop], colour: ink("accent"), top: RULER_HEIGHT - 3, height: 3 });
          filmstrip.paint(surface, RULER_HEIGHT);
          for (const { frame, label } of ticks(scale, player.clock)) {
            const x = Math.round(scale.xOf(frame));
            context.fillStyle = ink("line-strong");
            context.fillRect(x, 5, 1, RULER_HEIGHT - 5);
            context.fillStyle = ink("muted");
            context.fillText(label, x + 5, RULER_HEIGHT / 2 + 1);
          }
        }}
      />
      <DragReadout height={RULER_HEIGHT} />
    </div>
  );
}
