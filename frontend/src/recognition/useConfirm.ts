import { useMutation } from "@tanstack/react-query";
import { changeTestSet } from "./api";
import { type Owner, type StudiedFace, useStudy } from "./study";

/** Confirms faces as someone's or, with no owner, takes them out of the test set. */
export function useConfirm() {
  const { video } = useStudy();
  return useMutation({
    scope: { id: "test-set" },
    mutationFn: ({ faces, owner }: { faces: StudiedFace[]; owner: Owner | undefined }) => {
      const places = faces.map(({ frame, box }) => ({ frame, box }));
      const character = typeof owner?.id === "number" ? owner.id : null;
      return changeTestSet(
        video.id,
        owner ? { put: places.map((place) => ({ ...place, character })) } : { delete: places },
      );
    },
  });
}
