import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useStore } from "zustand";
import { useWorkspace, type Workspace } from "../workspace/workspace";
import { correctionQuery, prepareCorrection } from "./api";
import { resetReview } from "./state";

/** Has a worker load a correction's run, so that the first answer is quick, and forgets the review on leaving. */
export function useReviewKept({ editor, kind }: Workspace): void {
  useEffect(() => {
    // A viewer may not, and needs it least.
    if (kind === "correction") prepareCorrection(editor.timeline).catch(() => undefined);
    return resetReview;
  }, [editor, kind]);
}

/** The questions and boxes of the timeline being edited, if that is a correction. */
export function useCorrection() {
  const { editor, kind } = useWorkspace();
  const correcting = kind === "correction";
  const version = useStore(editor.store, ({ saved }) => (correcting && saved ? saved.version : 0));
  return useQuery({
    ...correctionQuery(correcting ? editor.timeline : null, version),
    placeholderData: keepPreviousData,
  });
}
