import { BadgeCheck } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { reload } from "../api/cache";
import { api, byId } from "../api/client";
import { describeShare } from "../editing/describe";
import { DONE, laneOf, shareOf } from "../editing/lanes";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { useWorkspace } from "../workspace/workspace";
import { useReview } from "./state";
import { openTimeline, useTimelines } from "./timelines";

export function Promote() {
  const { editor, video } = useWorkspace();
  const [asking, setAsking] = useState(false);
  const marked = useTimelines().some(({ id, version }) => id === video.truth && version > 0);
  const done = useStore(editor.store, ({ lanes }) =>
    shareOf(laneOf(lanes, DONE), { start: 0, end: video.frames }),
  );
  const promote = async () => {
    await editor.refresh();
    if (editor.store.getState().unsent || useReview.getState().answering)
      throw new Error("Your last changes are not saved yet. Try again once they are.");
    await api.POST("/api/corrections/{id}/promote/", byId(editor.timeline));
    await reload("runs", "videos");
    openTimeline(video.truth, "compare");
  };
  const close = () => setAsking(false);
  return (
    <>
      <button className="button promote" onClick={() => setAsking(true)}>
        <BadgeCheck /> Promote to ground truth
      </button>
      {asking && (
        <Dialog
          title="Promote this correction to ground truth?"
          description={
            done
              ? `What you marked as done, ${describeShare(done)} of the video, becomes the ground truth there.`
              : "All of it becomes the ground truth, and the whole video is marked as done, unless the run did not look for someone in the cast. To promote a part, mark that as done first."
          }
          onClose={close}
        >
          <Form submit="Promote" onSubmit={promote} onCancel={close}>
            {marked && (
              <p className="note">
                The present ground truth is kept whole, as “Earlier ground truth”. You can still open,
                download and score against it.
              </p>
            )}
            <p className="note">
              The ground truth will record that it came from a run, and no score against it will count as
              independent.
            </p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
