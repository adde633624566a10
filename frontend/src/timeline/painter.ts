import { createContext, use } from "react";
import { useTheme } from "../ui/theme";
import type { Workspace } from "../workspace/workspace";
import { Scale } from "./view";

export interface Surface {
  context: CanvasRenderingContext2D;
  scale: Scale;
  height: number;
  /** Looks up one of the theme's colours, such as `text`. */
  ink: (name: string) => string;
}

export type Painting = (scale: Scale) => void;

/** Paints the timeline once per animation frame, outside React: panning and dragging render no component. */
export class Painter {
  /** Only what is in sight. */
  readonly paintings = new Set<Painting>();
  private width = 1;
  private request = 0;
  private readonly inks = new Map<string, string>();

  constructor(private readonly sources: Pick<Workspace, "store" | "editor" | "player">) {}

  get scale(): Scale {
    return new Scale(this.sources.store.getState().view, this.width);
  }

  readonly ink = (name: string): string => {
    const root = document.documentElement;
    const key = `${root.dataset.theme} ${name}`;
    if (!this.inks.has(key)) this.inks.set(key, getComputedStyle(root).getPropertyValue(`--${name}`));
    return this.inks.get(key) ?? "";
  };

  readonly repaint = (): void => {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      const { scale } = this;
      for (const paint of this.paintings) paint(scale);
    });
  };

  /** Follows the workspace, and the width of `track`. Returns what ends that. */
  watch(track: Element): () => void {
    const { store, editor, player } = this.sources;
    const resizing = new ResizeObserver(([entry]) => {
      this.width = Math.max(1, entry?.contentRect.width ?? 0);
      this.repaint();
    });
    resizing.observe(track);
    const endings = [
      () => resizing.disconnect(),
      store.subscribe(this.repaint),
      useTheme.subscribe(this.repaint),
      editor.store.subscribe(this.repaint),
      player.store.subscribe(this.repaint),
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
