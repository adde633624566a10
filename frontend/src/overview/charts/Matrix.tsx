import { colourOf } from "../../cast/palette";
import { timecode, UNKNOWN } from "../../ui/format";
import { duration } from "../parts";
import type { CharacterTime, Together } from "../types";
import { Figure, roomFor, shortened } from "./Figure";

const SHADE = "#2f86d6";
const [SMALLEST_CELL, WIDEST_CELL, TALLEST_CELL, CELL_WITH_TEXT] = [16, 84, 36, 48];

export function Matrix({
  characters,
  seconds,
  statement,
  onPick,
}: Together & { onPick: (pair: number[]) => void }) {
  const draw = (shown: CharacterTime[], room: number) => {
    const left = roomFor(shown);
    // The names of the columns lean at 45 degrees.
    const top = left * Math.SQRT1_2 + 8;
    const width = Math.max(
      SMALLEST_CELL,
      Math.min(WIDEST_CELL, Math.floor((room - left - top) / shown.length)),
    );
    const height = Math.min(width, TALLEST_CELL);
    const most = Math.max(0.001, ...shown.flatMap((_, row) => seconds[row]?.slice(0, row).map(Number) ?? []));
    const cell = (one: CharacterTime, row: number, other: CharacterTime, column: number) => {
      const time = seconds[row]?.[column] ?? null;
      const shaded = row !== column && time;
      return (
        <g
          key={other.id}
          transform={`translate(${column * width} 0)`}
          cursor={time ? "pointer" : undefined}
          onClick={time ? () => onPick([one.id, other.id]) : undefined}
        >
          <title>{`${row === column ? one.name : `${one.name} and ${other.name}`}: ${duration(time)}`}</title>
          <rect
            width={width - 2}
            height={height - 2}
            rx={3}
            fill={shaded ? SHADE : "currentColor"}
            fillOpacity={shaded ? 0.15 + (0.65 * time) / most : row === column ? 0.14 : 0.04}
          />
          {(width >= CELL_WITH_TEXT || time === null) && (
            <text x={width / 2 - 1} y={height / 2 - 1} dy="0.35em" textAnchor="middle" fontSize={11}>
              {time === null ? UNKNOWN : timecode(time, time < 600 ? 1 : 0)}
            </text>
          )}
        </g>
      );
    };
    const marks = shown.map((one, row) => (
      <g key={one.id}>
        <text transform={`translate(${left + (row + 0.5) * width} ${top - 8}) rotate(-45)`}>
          {shortened(one.name)}
        </text>
        <g transform={`translate(${left} ${top + row * height})`}>
          <text x={-14} y={height / 2 - 1} dy="0.35em" textAnchor="end">
            {shortened(one.name)}
          </text>
          <rect x={-8} width={4} height={height - 2} rx={2} fill={colourOf(one)} />
          {shown.map((other, column) => cell(one, row, other, column))}
        </g>
      </g>
    ));
    return {
      width: Math.max(room, left + shown.length * width + top),
      height: top + shown.length * height,
      marks,
    };
  };
  const caption = `Time on screen together (min:s or h:min:s): the stronger the blue, the longer. The diagonal is each one's own time, and ${UNKNOWN} is unknown. ${statement}`;
  return <Figure title="Time together" {...{ caption, characters, draw }} />;
}
