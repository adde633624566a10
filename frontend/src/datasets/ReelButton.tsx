import { Scissors } from "lucide-react";
import { useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { change, useParameters } from "../overview/address";
import { searchQuery } from "../overview/api";
import type { Question, SearchResult } from "../overview/types";
import { count, timecode } from "../ui/format";
import { startReel } from "./api";
import { VideoOutDialog } from "./VideoOutDialog";

const MAX_CLIPS = 10_000;

async function allResults(id: number, question: Question): Promise<SearchResult[]> {
  const all: SearchResult[] = [];
  for (let page = 1; ; page++) {
    const params = { path: { id }, query: { ...question, page } };
    const found = await body(api.GET("/api/projects/{id}/search/", { params }));
    if (found.count > MAX_CLIPS)
      throw new Error(
        `A reel takes at most ${count(MAX_CLIPS, "clip")}. Search one video, or for longer ones.`,
      );
    all.push(...found.results);
    if (all.length >= found.count || !found.results.length) return all;
  }
}

/** Cuts out what a search has found. Its dialog has an address, so that a character's menu can lead to it. */
export function ReelButton({
  project,
  question,
  name,
}: {
  project: number;
  question: Question;
  name: string;
}) {
  const open = useParameters().has("reel");
  const found = useQuery({
    ...searchQuery(project, { ...question, page: 1 }),
    placeholderData: undefined,
  }).data;
  async function start(field: (name: string) => string) {
    const ranges = (await allResults(project, question)).map(({ video, start, end }) => ({
      video,
      start,
      end,
    }));
    return startReel({ project, ranges, name: name.slice(0, 100), separate: field("as") === "clips" });
  }
  return (
    <>
      <button className="button" disabled={!found?.count} onClick={() => change({ reel: "new" })}>
        <Scissors /> Cut a reel
      </button>
      {open && found && found.count > 0 && (
        <VideoOutDialog
          project={project}
          title={`A reel of ${name}`}
          description={`${count(found.count, "clip")}, ${timecode(found.seconds, 1)} in all. ${found.statement}`}
          submit="Cut"
          start={start}
          onClose={() => change({ reel: false })}
        >
          <label className="dataset-choice">
            <input type="radio" name="as" value="reel" defaultChecked />
            <span>
              One MP4<small>The clips end to end, cut on their exact frames, with sound.</small>
            </span>
          </label>
          <label className="dataset-choice">
            <input type="radio" name="as" value="clips" />
            <span>
              Separate clips<small>A zip of one MP4 each, with a table of where they are from.</small>
            </span>
          </label>
        </VideoOutDialog>
      )}
    </>
  );
}
