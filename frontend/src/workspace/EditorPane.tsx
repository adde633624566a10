import { type ComponentProps, type CSSProperties, useRef, useState } from "react";
import { clamp } from "../player/clock";
import { ROWS } from "../timeline/painter";
import { followPointer } from "../timeline/pointer";
import { Timeline } from "../timeline/Timeline";
import { useFileDrop } from "../ui/files";
import { Inspector } from "./Inspector";
import { Toolbar } from "./Toolbar";

const HEIGHT_KEY = "victer/lanes-height";
const LEAST_HEIGHT = 60;
/** What the rest of the editor and a small picture need. */
const RESERVED_HEIGHT = 420;
const KEY_STEPS: Record<string, number> = { ArrowUp: 28, ArrowDown: -28 };

interface Props extends ComponentProps<typeof Timeline> {
  onFiles: (files: File[]) => void;
}

/** The bottom of the workspace. Its top edge can be dragged, to trade picture for lanes. */
export function EditorPane({ onFiles, ...timeline }: Props) {
  const drop = useFileDrop(onFiles);
  const pane = useRef<HTMLElement>(null);
  const [height, setHeight] = useState(() => Number(localStorage.getItem(HEIGHT_KEY)));
  const measured = () => pane.current?.querySelector(ROWS)?.clientHeight ?? 0;
  const resize = (wanted: number) => {
    const limited = Math.round(clamp(wanted, LEAST_HEIGHT, innerHeight - RESERVED_HEIGHT));
    localStorage.setItem(HEIGHT_KEY, String(limited));
    setHeight(limited);
  };
  const style = height ? { "--lanes-height": `min(${height}px, 100vh - ${RESERVED_HEIGHT}px)` } : {};
  return (
    <section ref={pane} className="editor" aria-label="Timeline" style={style as CSSProperties} {...drop}>
      <div
        className="splitter"
        role="separator"
        aria-label="Height of the lanes"
        aria-valuenow={height}
        aria-valuemax={innerHeight - RESERVED_HEIGHT}
        tabIndex={0}
        onKeyDown={({ key }) => KEY_STEPS[key] && resize(measured() + KEY_STEPS[key])}
        onMouseDown={(event) => event.preventDefault()}
        onPointerDown={(press) => {
          const from = measured() + press.clientY;
          followPointer(press, { onDrag: (_, { clientY }) => resize(from - clientY) });
        }}
      />
      <Toolbar title={timeline.title} />
      <Timeline {...timeline} />
      <Inspector />
    </section>
  );
}
