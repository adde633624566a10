import { type RefObject, useEffect } from "react";
import { useWorkspace } from "../workspace/workspace";
import type { Painter } from "./painter";
import { xIn } from "./pointer";
import { pan, zoom } from "./view";

const WHEEL_PIXELS_PER_DOUBLING = 200;

type Ref = RefObject<HTMLElement | null>;

/** Zooms and pans. A plain turn of the wheel over the lanes is left to scroll them. */
export function useWheel(root: Ref, ruler: Ref, painter: Painter): void {
  const { store, video } = useWorkspace();
  const { frames } = video;
  useEffect(() => {
    const element = root.current;
    const onWheel = (event: WheelEvent) => {
      if (!ruler.current) return;
      const { scale } = painter;
      const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
      if (sideways || event.shiftKey) {
        const by = (sideways ? event.deltaX : event.deltaY) / scale.pixelsPerFrame;
        store.setState({ view: pan(scale.view, by, frames) });
      } else if (event.ctrlKey || event.metaKey || ruler.current.contains(event.target as Node)) {
        const factor = 2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING);
        store.setState({
          view: zoom(scale.view, factor, scale.positionAt(xIn(ruler.current, event)), frames),
        });
      } else return;
      event.preventDefault();
    };
    // React's own wheel listeners are passive, and could not stop the page from zooming.
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  }, [root, ruler, painter, store, frames]);
}
