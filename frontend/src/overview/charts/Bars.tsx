import { colourOf } from "../../cast/palette";
import { describeShare } from "../../editing/describe";
import { linear } from "../../recognition/charts/scale";
import { count } from "../../ui/format";
import { duration } from "../parts";
import type { CharacterTime } from "../types";
import { Figure, LETTER, roomFor, shortened } from "./Figure";

const [ROW, BAR] = [24, 16];

function describe({ seconds, share, videos }: CharacterTime): string {
  return [duration(seconds), share !== null && describeShare(share), count(videos, "video")]
    .filter(Boolean)
    .join(" · ");
}

function draw(characters: CharacterTime[], width: number) {
  const left = roomFor(characters);
  const labels = Math.max(...characters.map((each) => describe(each).length)) * LETTER;
  const length = linear([0, characters[0]?.seconds ?? 0], [0, Math.max(40, width - left - labels)]);
  const marks = characters.map((character, row) => {
    const bar = Math.max(1, length(character.seconds ?? 0));
    return (
      <g key={character.id} transform={`translate(${left} ${(row + 0.5) * ROW})`}>
        <title>{character.name}</title>
        <text x={-8} dy="0.35em" textAnchor="end">
          {shortened(character.name)}
        </text>
        <rect y={-BAR / 2} width={bar} height={BAR} rx={2} fill={colourOf(character)} />
        <text x={bar + 8} dy="0.35em">
          {describe(character)}
        </text>
      </g>
    );
  });
  return { width, height: characters.length * ROW, marks };
}

export function Bars({ characters, statement }: { characters: CharacterTime[]; statement: string }) {
  const caption = `Time on screen (min:s or h:min:s), and its share of the time in which they were looked for. ${statement}`;
  return <Figure title="Screen time per character" {...{ caption, characters, draw }} />;
}
