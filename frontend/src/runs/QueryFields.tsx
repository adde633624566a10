import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { reload } from "../api/cache";
import { api, body } from "../api/client";
import type { Video } from "../api/types";
import { castQuery } from "../cast/api";
import { type Box, BoxPicker, rectangle } from "../cast/BoxPicker";
import { Player } from "../player/player";
import { timecode } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { useWorkspace } from "../workspace/workspace";
import { Still } from "./Still";
import type { RunRequest } from "./types";

const EDGES = ["Left", "Top", "Right", "Bottom"];
const NEW = "new";

/** Adds the character first, if the user has named a new one. */
export async function readQuery(video: Video, field: (name: string) => string): Promise<RunRequest["query"]> {
  if (!EDGES.every(field)) throw new Error("Draw a box round the face to look for.");
  const place = { frame: Number(field("frame")), region: EDGES.map((edge) => Number(field(edge))) };
  if (field("character") !== NEW) return { ...place, character: Number(field("character")) };
  const added = await body(
    api.POST("/api/characters/", {
      body: { project: video.project, video: video.id, name: field("name").trim() },
    }),
  );
  await reload("cast");
  return { ...place, character: added.id };
}

/** DVT's query: a frame, a box round a face in it, and whose face that is. */
export function QueryFields() {
  const workspace = useWorkspace();
  const { video, cast } = workspace;
  const everyone = useQuery(castQuery(video.project)).data ?? cast;
  const [player] = useState(() => new Player(workspace.player.clock, workspace.player.frame));
  const { frame, shown } = useStore(player.store);
  const [edges, setEdges] = useState<string[]>([]);
  const [whose, setWhose] = useState(everyone.length ? "" : NEW);

  const go = (to: number) => {
    player.seek(to);
    setEdges([]);
  };
  const draw = (box: Box) => setEdges(box.map(String));
  const box = rectangle(edges.map(Number));
  return (
    <>
      <Still video={video} player={player}>
        {shown === frame && (
          <BoxPicker width={video.width} height={video.height} label="Query frame" onDraw={draw}>
            {box.width > 0 && box.height > 0 && <rect className="found" {...box} />}
          </BoxPicker>
        )}
        {!edges.length && <p className="still-hint">Find a clear view, and draw a box round the face</p>}
      </Still>
      <div className="query-frame">
        <IconButton icon={ChevronLeft} label="One frame back" onClick={() => go(frame - 1)} />
        <input
          type="range"
          name="frame"
          aria-label="Frame of the query"
          max={video.frames - 1}
          value={frame}
          onChange={({ target }) => go(target.valueAsNumber)}
        />
        <IconButton icon={ChevronRight} label="One frame on" onClick={() => go(frame + 1)} />
        <small>
          {timecode(player.clock.timeOf(frame))} · frame {frame}
        </small>
      </div>
      <div className="query-fields">
        <label>
          <small>Whose face</small>
          <select name="character" required value={whose} onChange={({ target }) => setWhose(target.value)}>
            <option value="" hidden>
              Choose…
            </option>
            {everyone.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
            <option value={NEW}>Someone new…</option>
          </select>
        </label>
        {whose === NEW && (
          <label>
            <small>Their name</small>
            <input name="name" required autoComplete="off" />
          </label>
        )}
        {EDGES.map((edge, index) => (
          <label key={edge} className="edge">
            <small>{edge}</small>
            <input
              type="number"
              name={edge}
              min={index < 2 ? 0 : Number(edges[index - 2] ?? 0) + 1}
              max={index % 2 ? video.height : video.width}
              value={edges[index] ?? ""}
              onChange={({ target }) =>
                setEdges(EDGES.map((_, each) => (each === index ? target.value : (edges[each] ?? ""))))
              }
            />
          </label>
        ))}
      </div>
    </>
  );
}
