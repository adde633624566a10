import { Download } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useWidth } from "../../ui/measuring";
import { change, useParameters } from "../address";
import { saveSvg } from "./saveSvg";

const LINE = 16;
/** A generous width for a letter, since a saved chart may be drawn in any font. */
export const LETTER = 6.8;
const LONGEST_NAME = 24;
const LEADS = 12;

export function shortened(name: string): string {
  const letters = Array.from(name);
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

export function roomFor(characters: { name: string }[]): number {
  return Math.max(...characters.map(({ name }) => shortened(name).length)) * LETTER + 18;
}

function wrapped(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${Math.floor(width / 6) - 1}}(?=\\s|$)`, "g")) ?? [];
}

interface Props<Character> {
  title: string;
  /** It is part of the picture, and so goes wherever the picture is quoted. */
  caption: string;
  /** Longest on screen first. Only the leads are drawn, until the user asks for all. */
  characters: Character[];
  /** Gets the width on offer. Colours are attributes, as a saved chart has no style sheet. */
  draw: (characters: Character[], room: number) => { width: number; height: number; marks: ReactNode };
}

/** A chart that can be saved as it is seen. */
export function Figure<Character>({ title, caption, characters, draw }: Props<Character>) {
  const frame = useRef<HTMLDivElement>(null);
  const svg = useRef<SVGSVGElement>(null);
  const all = useParameters().has("all");
  const shown = all ? characters : characters.slice(0, LEADS);
  const { width, height, marks } = draw(shown, Math.max(420, Math.floor(useWidth(frame))));
  const some =
    shown.length < characters.length ? `The ${LEADS} of ${characters.length} longest on screen. ` : "";
  const lines = wrapped(some + caption, width);
  const whole = height + 10 + lines.length * LINE;
  return (
    <section className="report-figure">
      <header>
        <h2>{title}</h2>
        {characters.length > LEADS && (
          <button className="button quiet" aria-pressed={all} onClick={() => change({ all: !all })}>
            All {characters.length} characters
          </button>
        )}
        <button className="button" onClick={() => svg.current && saveSvg(svg.current, title)}>
          <Download /> SVG
        </button>
      </header>
      <div ref={frame} tabIndex={0} role="group" aria-label={title}>
        <svg
          ref={svg}
          role="img"
          aria-label={`${title}. The table has the same figures.`}
          width={width}
          height={whole}
          fontSize={12}
          fill="currentColor"
        >
          {marks}
          {lines.map((line, index) => (
            <text key={index} y={height + 6 + (index + 1) * LINE} fontSize={11} opacity={0.75}>
              {line}
            </text>
          ))}
        </svg>
      </div>
    </section>
  );
}
