import { createContext, use } from "react";
import { useTheme } from "../ui/theme";
import type { Workspace } from "../workspace/workspace";
import { Scale } from "./view";

export interface Surface {
  context: CanvasRenderingContext2D;
  scale: Scale;
  height: number;
  /** Device pixels to a CSS pixel. */
  ratio: number;
  /** Looks up one of the theme's colours, such as `text`. */
  ink: (name: string) => string;
}

type Painting = (scale: Scale) => void;

/** The element that scrolls the characters' rows. */
export const ROWS = ".timeline-rows";

/** Whether any of a strip shows between two heights on the screen, and is not scrolled away. */
export function showsBetween(strip: Element, from = -Infinity, to = Infinity): boolean {
  const { top, bottom } = strip.getBoundingClientRect();
  const opening = strip.closest(ROWS)?.getBoundingClientRect() ?? { top, bottom };
  return Math.max(top, opening.top, from) <= Math.min(bottom, opening.bottom, to);
}

/** Paints the timeline once per animation frame, outside React: panning and dragging render no component. */
export class Painter {
  /** Changes with all that changes every strip: the width, the theme, the font, the pixels' size. */
  look = "";
  ratio = 1;
  private readonly paintings = new Map<Element, Painting>();
  /** Null until it is measured again. An IntersectionObserver would measure in every frame of a gesture. */
  private inSight: Painting[] | null = null;
  private track: Element | undefined;
  private width = 1;
  private request = 0;
  private readonly inks = new Map<string, string>();

  constructor(private readonly sources: Pick<Workspace, "store" | "editor" | "player">) {}

  get scale(): Scale {
    return new Scale(this.sources.store.getState().view, this.width);
  }

  readonly ink = (name: string): string => {
    if (!this.inks.has(name))
      this.inks.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`));
    return this.inks.get(name) ?? "";
  };

  /** Runs `painting` in each frame in which `element` is in sight. Returns what ends that. */
  add(element: Element, painting: Painting): () => void {
    this.paintings.set(element, painting);
    this.remeasure();
    return () => {
      this.paintings.delete(element);
      this.remeasure();
    };
  }

  readonly repaint = (): void => {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.paint();
    });
  };

  /** For when strips may have moved. */
  readonly remeasure = (): void => {
    this.inSight = null;
    this.repaint();
  };

  private paint(): void {
    if (!this.inSight) {
      this.width = Math.max(1, this.track?.getBoundingClientRect().width ?? 0);
      this.inSight = [...this.paintings].flatMap(([element, each]) => (showsBetween(element) ? each : []));
    }
    this.ratio = devicePixelRatio;
    const look = [this.width, this.ratio, useTheme.getState().theme, document.fonts.status].join();
    if (look !== this.look) this.inks.clear();
    this.look = look;
    const { scale } = this;
    for (const painting of this.inSight) painting(scale);
  }

  /** Follows the workspace, the width of `track`, and which of the `rows` are in sight. Returns what ends that. */
  watch(track: Element, rows: Element): () => void {
    const { store, editor, player } = this.sources;
    this.track = track;
    const resizing = new ResizeObserver(this.remeasure);
    resizing.observe(rows);
    rows.addEventListener("scroll", this.remeasure);
    const endings = [
      () => resizing.disconnect(),
      () => rows.removeEventListener("scroll", this.remeasure),
      store.subscribe(this.repaint),
      useTheme.subscribe(this.repaint),
      editor.store.subscribe(this.repaint),
      // Not when the picture catches up with the playhead: that would be a second pass for each step of a drag.
      player.store.subscribe(({ frame, loop }, before) => {
        if (frame !== before.frame || loop !== before.loop) this.repaint();
      }),
    ];
    void document.fonts.ready.then(this.repaint);
    return () => endings.forEach((end) => end());
  }
}

export const PainterContext = createContext<Painter | null>(null);

export function usePainter(): Painter {
  const painter = use(PainterContext);
  if (!painter) throw new Error("Strips belong inside a timeline.");
  return painter;
}
