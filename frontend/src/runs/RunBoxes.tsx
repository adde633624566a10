import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { CSSProperties } from "react";
import { create, useStore } from "zustand";
import { persist } from "zustand/middleware";
import type { Character } from "../api/types";
import { tinted } from "../cast/palette";
import { BoxMenu } from "../review/BoxMenu";
import { useReview } from "../review/state";
import { useCorrection } from "../review/useCorrection";
import { useWorkspace } from "../workspace/workspace";
import { type BoxSource, boxesQuery, STRETCH_FRAMES } from "./api";
import { largestFirst, type Sighting, sightingsAt } from "./boxes";
import { useRunInAddress } from "./useShownRun";

const PARTS = [
  ["face", "Face boxes"],
  ["body", "Person boxes"],
] as const;
const NAME_HEIGHT = "20px";

const useDrawn = create(persist(() => ({ face: true, body: true }), { name: "victer/boxes" }));

export function BoxSwitches() {
  const drawn = useDrawn();
  return (
    <div className="box-switches">
      {PARTS.map(([part, label]) => (
        <label key={part}>
          <input
            type="checkbox"
            role="switch"
            checked={drawn[part]}
            onChange={({ target }) => useDrawn.setState({ [part]: target.checked })}
          />
          {label}
        </label>
      ))}
    </div>
  );
}

/** The shown run's named boxes, over the picture. In its correction, they go by the answers and take new ones. */
export function RunBoxes() {
  const { store } = useWorkspace();
  const allowed = useStore(store, (state) => state.predictionsShown);
  const { run } = useRunInAddress();
  const correction = useCorrection().data;
  const wanted = useDrawn(({ face, body }) => face || body);
  // A question points at its box, so that one is drawn whatever the switches say.
  const asking = useReview((state) => state.asking);
  if (!run?.has_boxes || !allowed || !(wanted || asking)) return null;
  if (correction?.run !== run.id) return <Boxes key={run.id} of="runs" id={run.id} />;
  return <Boxes of="corrections" id={correction.id} revision={correction.boxes} />;
}

function Boxes(source: BoxSource) {
  const { video, cast, player } = useWorkspace();
  // The frame on screen, which the playhead runs ahead of.
  const frame = useStore(player.store, ({ shown }) => shown ?? 0);
  const stretch = Math.floor(frame / STRETCH_FRAMES);
  const now = useQuery({ ...boxesQuery(source, stretch), placeholderData: keepPreviousData });
  // The next stretch is fetched ahead, so that playing into it shows no gap.
  useQuery(boxesQuery(source, stretch + 1));
  const choosing = useStore(player.store, ({ playing }) => !playing && source.of === "corrections");
  if (now.error && !now.data) {
    return (
      <div className="run-boxes">
        <p className="run-box-name" role="alert">
          The boxes didn't load. {now.error.message}
        </p>
      </div>
    );
  }
  return (
    <div className="run-boxes" aria-hidden={!choosing}>
      <div style={{ "--aspect": video.width / video.height } as CSSProperties}>
        {sightingsAt(now.data ?? [], frame)
          .sort(largestFirst)
          .map((each) => (
            <Person
              key={each.id}
              sighting={each}
              character={cast.find(({ id }) => id === each.character)}
              choosing={choosing}
            />
          ))}
      </div>
    </div>
  );
}

function placed([left = 0, top = 0, right = 0, bottom = 0]: number[]) {
  const [width, height] = [right - left, bottom - top];
  return {
    left: `${left * 100}%`,
    top: `${top * 100}%`,
    width: `${width * 100}%`,
    height: `${height * 100}%`,
  };
}

interface PersonProps {
  sighting: Sighting;
  character: Character | undefined;
  /** A click on the box asks who it is. */
  choosing: boolean;
}

function Person({ sighting, character, choosing }: PersonProps) {
  const asked = useReview(({ question }) => question?.track === sighting.id);
  const drawn = useDrawn();
  const boxes = PARTS.flatMap(([part]) =>
    (drawn[part] || asked) && sighting[part] ? { part, place: placed(sighting[part]) } : [],
  );
  // On the person's box if there is one, since faces come and go.
  const named = boxes.at(-1)?.place;
  return (
    <div style={character && tinted(character)} data-asked={asked}>
      {boxes.map(({ part, place }) => (
        <div key={part} className="run-box" data-part={part} data-named={Boolean(character)} style={place} />
      ))}
      {character && named && (
        <b
          className="run-box-name ellipsis"
          style={{ left: `max(${named.left}, 0px)`, top: `max(${named.top} - ${NAME_HEIGHT}, 0px)` }}
        >
          {character.name}
        </b>
      )}
      {choosing && named && <BoxMenu {...{ sighting, character }} place={named} />}
    </div>
  );
}
