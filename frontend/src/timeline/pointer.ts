import type { PointerEvent as ReactPointerEvent } from "react";

const DRAG_PIXELS = 3;

export function xIn(element: Element, { clientX }: { clientX: number }): number {
  return clientX - element.getBoundingClientRect().left;
}

interface Gesture {
  /** `x` is measured from the left of the element that was pressed. */
  onDrag: (x: number, event: PointerEvent) => void;
  /** While the pointer is past either end of the element, `onDrag` goes on in every animation frame. */
  pushes?: boolean;
  onEnd?: (how: "click" | "drop" | "cancel") => void;
}

/** Follows the pointer from a press until it is let go. Escape cancels. */
export function followPointer(
  press: ReactPointerEvent<HTMLElement>,
  { onDrag, pushes, onEnd }: Gesture,
): void {
  const { clientX, clientY } = press;
  const element: HTMLElement = press.currentTarget;
  const { left, right } = element.getBoundingClientRect();
  const listening = new AbortController();
  const { signal } = listening;
  let dragged = false;
  let pushing = 0;
  const drag = (event: PointerEvent) => {
    cancelAnimationFrame(pushing);
    onDrag(event.clientX - left, event);
    if (pushes && (event.clientX < left || event.clientX > right))
      pushing = requestAnimationFrame(() => drag(event));
  };
  const end = (how: "click" | "drop" | "cancel") => {
    listening.abort();
    cancelAnimationFrame(pushing);
    onEnd?.(how);
  };

  element.setPointerCapture(press.pointerId);
  window.addEventListener(
    "pointermove",
    (event) => {
      if (event.pointerId !== press.pointerId) return;
      // Nothing else has a use for it, and React would look for one several times over.
      event.stopPropagation();
      dragged ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) >= DRAG_PIXELS;
      if (dragged) drag(event);
    },
    { signal, capture: true },
  );
  element.addEventListener("pointerup", () => end(dragged ? "drop" : "click"), { signal });
  // Also sent to the document if the element goes away, as a lane does when its character is deleted.
  document.addEventListener("lostpointercapture", () => end("cancel"), { signal });
  window.addEventListener("keydown", ({ key }) => key === "Escape" && end("cancel"), { signal });
}
