import "./review.css";
import { useQuery } from "@tanstack/react-query";
import { ArrowRight, X } from "lucide-react";
import type { Character } from "../api/types";
import { tinted } from "../cast/palette";
import { describeSpan } from "../editing/describe";
import { describeEvidence } from "../runs/describe";
import { stillUrl } from "../shots/api";
import { timecode } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Problem, Spinner } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { reasonQuery } from "./api";
import { useReview } from "./state";
import type { Reason, StackedSlot } from "./types";

type Step = Reason["steps"][number];

const LINKS: Record<Step["link"], string> = {
  face: "same face",
  appearance: "looks alike",
  context: "fits the scene",
  pointed: "labelled here",
};
const MARGIN = 1.25;

/** Why a predicted slot has its name: the tracks that lead from it to a picture. */
export function Reasons({ run, slot }: { run: number; slot: StackedSlot }) {
  const { cast, player } = useWorkspace();
  const { data, error } = useQuery(reasonQuery(run, slot));
  const character = cast.find(({ id }) => id === slot.lane);
  if (!character) return null;
  return (
    <section className="reasons" aria-label="Why it was named" style={tinted(character)}>
      <header>
        <p>
          <b>Why {character.name}?</b>{" "}
          <span className="muted">
            {describeSpan(slot, player.clock)} · {describeEvidence(slot)}
          </span>
        </p>
        <IconButton
          icon={X}
          label="Close the reasons"
          onClick={() => useReview.setState({ explained: null })}
        />
      </header>
      {error && <Problem>{error.message}</Problem>}
      {!error && !data && <Spinner />}
      {data && <Chain {...data} character={character} />}
    </section>
  );
}

function Chain({ steps, face, character }: Reason & { character: Character }) {
  const { player } = useWorkspace();
  if (!steps.length) return <p className="hint">The run kept no box here, so there is nothing to trace.</p>;
  const matched = character.faces.find(({ id }) => id === face)?.portrait_url;
  const picture = matched ?? character.portrait_url;
  return (
    <ol>
      {steps.map((step) => (
        <li key={[step.frame, ...step.box].join()}>
          <button title="Go to this frame" onClick={() => player.pause(step.frame)}>
            <Crop {...step} />
            <small>{timecode(player.clock.timeOf(step.frame))}</small>
          </button>
          <small className="reason-link">
            {LINKS[step.link]}
            <ArrowRight />
          </small>
        </li>
      ))}
      <li>
        <figure>
          {picture && <img src={picture} alt="" />}
          <small>{matched ? "This picture" : "Their pictures"}</small>
        </figure>
      </li>
    </ol>
  );
}

function Crop({ frame, box: [left = 0, top = 0, right = 1, bottom = 1] }: Step) {
  const { video } = useWorkspace();
  const { width, height } = video;
  const box = {
    x: left * width,
    y: top * height,
    width: (right - left) * width,
    height: (bottom - top) * height,
  };
  const side = Math.max(box.width, box.height) * MARGIN;
  const corner = [box.x + (box.width - side) / 2, box.y + (box.height - side) / 2];
  return (
    <svg viewBox={[...corner, side, side].join(" ")} aria-hidden>
      <image href={stillUrl(video, frame, 640)} width={width} height={height} />
      <rect {...box} />
    </svg>
  );
}
