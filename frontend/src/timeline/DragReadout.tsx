import { describeLength } from "../editing/describe";
import { CUTS } from "../editing/lanes";
import { timecode } from "../ui/format";
import { useWorkspace } from "../workspace/workspace";
import type { Surface } from "./painter";
import { Strip } from "./Strip";

const PADDING = 7;
const FROM_PLAYHEAD = 9;

function paintLabel({ context, scale, height, ink }: Surface, text: string, x: number): void {
  const width = Math.ceil(context.measureText(text).width) + 2 * PADDING;
  const fitsRight = x + FROM_PLAYHEAD + width <= scale.width;
  const left = Math.round(fitsRight ? x + FROM_PLAYHEAD : x - FROM_PLAYHEAD - width);
  context.fillStyle = ink("text");
  context.beginPath();
  context.roundRect(left, 1, width, height - 2, 4);
  context.fill();
  context.fillStyle = ink("panel");
  context.fillText(text, left + PADDING, height / 2 + 0.5);
}

/** Beside the playhead while something is dragged: the frame under its edge, and how long it would be. */
export function DragReadout({ height }: { height: number }) {
  const { player, store } = useWorkspace();
  const { clock } = player;
  const text = () => {
    const { preview } = store.getState();
    if (!preview || preview.marquee) return "";
    const [only, another] = preview.selected;
    const length = only && !another && only.lane !== CUTS && `${describeLength(only, clock)} long`;
    const parts = [timecode(clock.timeOf(player.frame)), `frame ${player.frame}`, length];
    return parts.filter(Boolean).join("  ·  ");
  };
  return (
    <Strip
      className="drag-readout"
      label="Where the drag is"
      aria-hidden
      height={height}
      whole
      inputs={() => [text(), text() && store.getState().view]}
      paint={(surface) => text() && paintLabel(surface, text(), surface.scale.xOf(player.frame))}
    />
  );
}
