import { useEffect, useRef } from "react";
import { clamp } from "../player/clock";
import { useWorkspace } from "../workspace/workspace";
import { usePainter } from "./painter";

/** After a change of style the browser sorts the whole page into layers again. After an animation's, it doesn't. */
function transformer(element: Element): (transform: string) => void {
  const effect = new KeyframeEffect(element, null, { duration: 1 });
  new Animation(effect).pause();
  let last = "";
  return (transform) => {
    if (transform !== last) effect.setKeyframes({ transform: [transform, transform] });
    last = transform;
  };
}

/** The playhead, a shade as wide as its frame, and the line that shows what a drag has snapped to. */
export function Playhead() {
  const { player, store } = useWorkspace();
  const painter = usePainter();
  const track = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!track.current) return;
    const [head, shade, guide] = [...track.current.querySelectorAll("div")].map(transformer);
    return painter.add(track.current, (scale) => {
      const at = (edge = -Infinity) =>
        `translateX(${clamp(scale.xOf(edge), -scale.width, 2 * scale.width)}px)`;
      head?.(at(player.frame));
      shade?.(`scaleX(${Math.max(1, Math.floor(scale.pixelsPerFrame))})`);
      guide?.(at(store.getState().preview?.snapped));
    });
  }, [painter, player, store]);
  return (
    <div className="playhead-track" ref={track}>
      <div className="playhead">
        <div className="frame-shade" />
      </div>
      <div className="snap-guide" />
    </div>
  );
}
