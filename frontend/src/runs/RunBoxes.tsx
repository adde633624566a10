import { useQueries } from "@tanstack/react-query";
import type { CSSProperties } from "react";
import { create, useStore } from "zustand";
import { persist } from "zustand/middleware";
import type { Character } from "../api/types";
import { tinted } from "../cast/palette";
import { useWorkspace } from "../workspace/workspace";
import { boxesQuery, STRETCH_FRAMES } from "./api";
import { type Sighting, sightingsAt } from "./boxes";
import { useShownRun } from "./useShownRun";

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

/** The shown run's named boxes, over the picture. */
export function RunBoxes() {
  const { video, editor, store } = useWorkspace();
  const allowed = useStore(store, (state) => state.predictionsShown);
  const { run } = useShownRun(video, editor);
  const wanted = useDrawn(({ face, body }) => face || body);
  return run?.has_boxes && allowed && wanted ? <Boxes run={run.id} /> : null;
}

function Boxes({ run }: { run: number }) {
  const { video, cast, player } = useWorkspace();
  // The frame on screen, which the playhead runs ahead of.
  const frame = useStore(player.store, ({ shown }) => shown ?? 0);
  const stretch = Math.floor(frame / STRETCH_FRAMES);
  // The next stretch is fetched ahead, so that playing into it shows no gap.
  const [now] = useQueries({
    queries: [stretch, stretch + 1].map((each) => boxesQuery(run, each)),
  });
  if (now?.error && !now.data) {
    return (
      <div className="run-boxes">
        <p className="run-box-name" role="alert">
          The boxes didn't load. {now.error.message}
        </p>
      </div>
    );
  }
  return (
    <div className="run-boxes" aria-hidden>
      <div style={{ "--aspect": video.width / video.height } as CSSProperties}>
        {sightingsAt(now?.data ?? [], frame).map((each) => (
          <Person key={each.id} sighting={each} character={cast.find(({ id }) => id === each.character)} />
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

function Person({ sighting, character }: { sighting: Sighting; character: Character | undefined }) {
  const drawn = useDrawn();
  const boxes = PARTS.flatMap(([part]) =>
    drawn[part] && sighting[part] ? { part, ...placed(sighting[part]) } : [],
  );
  // On the person's box if there is one, since faces come and go.
  const named = boxes.at(-1);
  return (
    <div style={character && tinted(character)}>
      {boxes.map(({ part, ...place }) => (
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
    </div>
  );
}
