/** Giving an answer. A worker spreads it as one edit, which the editor takes in so that it can be undone. */

import { useStore } from "zustand";
import { api, body, byId } from "../api/client";
import type { Character } from "../api/types";
import { laneName } from "../editing/describe";
import { ANSWERS, itemAt, laneOf } from "../editing/lanes";
import { isUnfinished } from "../jobs/jobs";
import { count } from "../ui/format";
import { toast } from "../ui/toast";
import { say, useWorkspace, type Workspace } from "../workspace/workspace";
import { useReview } from "./state";
import type { Answer, Question } from "./types";

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [60, 500];

let queue = Promise.resolve();

async function settled(given: Answer): Promise<Answer & { version: number }> {
  let answer = given;
  for (let wait = FIRST_WAIT_MS; isUnfinished(answer.job); wait = Math.min(wait * 1.15, LONGEST_WAIT_MS)) {
    await new Promise((resume) => setTimeout(resume, wait));
    answer = await body(api.GET("/api/answers/{id}/", byId(answer.id)));
  }
  if (answer.version === null) throw new Error(answer.job.error || "It was cancelled.");
  return { ...answer, version: answer.version };
}

function give(workspace: Workspace, label: string, post: () => Promise<{ data?: Answer }>): void {
  const tally = (by: number) => useReview.setState(({ answering }) => ({ answering: answering + by }));
  tally(1);
  say(workspace, `${label}…`);
  queue = queue.then(async () => {
    try {
      let changed = 0;
      await workspace.editor.delegate(label, async () => {
        const lastAnswer = await settled(await body(post()));
        changed = lastAnswer.changes.length;
        useReview.setState({ lastAnswer });
        return lastAnswer;
      });
      say(workspace, `${label}: ${changed ? count(changed, "change") : "nothing had to change"}`);
    } catch (error) {
      say(workspace, "");
      toast(`“${label}” didn't go through. ${(error as Error).message}`);
    } finally {
      tally(-1);
    }
  });
}

export function answer(workspace: Workspace, { character, start, end }: Question, present: boolean): void {
  const request = { ...byId(workspace.editor.timeline), body: { character, start, end, present } };
  give(workspace, `${laneName(workspace.cast, character)} is ${present ? "" : "not "}there`, () =>
    api.POST("/api/corrections/{id}/answer/", request),
  );
}

/** With no character, the track is nobody of interest. */
export function nameTrack(workspace: Workspace, track: number, who: Character | null, picture = false): void {
  const said = { track, frame: workspace.player.frame, character: who?.id ?? null, picture };
  give(workspace, `This is ${who?.name ?? "nobody of interest"}`, () =>
    api.POST("/api/corrections/{id}/name-track/", { ...byId(workspace.editor.timeline), body: said }),
  );
}

/** The last answer given here, for as long as it stands. */
export function useLastAnswer(): Answer | null {
  const last = useReview((state) => state.lastAnswer);
  return useStore(useWorkspace().editor.store, ({ lanes }) =>
    last && itemAt(laneOf(lanes, ANSWERS), last.number) ? last : null,
  );
}
