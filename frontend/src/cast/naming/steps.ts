import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { reload } from "../../api/cache";
import { count } from "../../ui/format";
import type { Appearance, Group } from "../types";
import { changeGroup, dropFaces, splitFaces, takeFaces } from "./api";

/** One change to the groups, with its way back. */
export interface Step {
  done: string;
  apply: () => Promise<unknown>;
  undo: () => Promise<unknown>;
}

// By name, since a character that was made by naming goes when the name is taken back.
const setName = (group: Group, name: string) => changeGroup(group, name ? { name } : { character: null });

async function each<T>(items: Iterable<T>, act: (item: T) => Promise<unknown>): Promise<void> {
  for (const item of items) await act(item);
}

export const naming = (group: Group, name: string, former = ""): Step => ({
  done: name ? `Named ${name}` : `Took back the name ${former}`,
  apply: () => setName(group, name),
  undo: () => setName(group, former),
});

export const accepting = (groups: Group[]): Step => ({
  done: `Accepted ${count(groups.length, "suggestion")}`,
  apply: () => each(groups, (group) => changeGroup(group, { character: group.suggestion })),
  undo: () => each(groups, (group) => setName(group, "")),
});

export const ignoring = (group: Group, former = ""): Step => ({
  done: group.ignored ? "Brought a person back" : `Ignored ${former || "a person"}`,
  apply: () => changeGroup(group, { ignored: !group.ignored }),
  undo: () => changeGroup(group, former ? { name: former } : { ignored: group.ignored }),
});

export const moving = (faces: Appearance[], from: Group, to: Group): Step => ({
  done: faces.length === from.faces.length ? "Merged two groups" : `Moved ${count(faces.length, "face")}`,
  apply: () => takeFaces(to.id, faces),
  undo: () => takeFaces(from.id, faces),
});

/** A name outlasts the merge, whichever group had it. */
export function merging(one: Group, other: Group): Step {
  return one.character !== null && other.character === null
    ? moving(other.faces, other, one)
    : moving(one.faces, one, other);
}

export const unmerging = (group: Group, parts: Map<number, Appearance[]>): Step => ({
  done: "Separated the merged groups",
  apply: () => each(parts, ([origin, faces]) => takeFaces(origin, faces)),
  undo: () => takeFaces(group.id, [...parts.values()].flat()),
});

export const splitting = (group: Group, faces: Appearance[]): Step => ({
  done: `Split off ${count(faces.length, "face")}`,
  apply: () => splitFaces(group, faces),
  undo: () => takeFaces(group.id, faces),
});

export const dropping = (group: Group, faces: Appearance[], dropped: boolean): Step => ({
  done: `${dropped ? "Dropped" : "Restored"} ${count(faces.length, "face")}`,
  apply: () => dropFaces(group, faces, dropped),
  undo: () => dropFaces(group, faces, !dropped),
});

/** Steps are sent one at a time, in order, so the user can type on without waiting. */
export function useSteps() {
  const taken = useRef<Step[]>([]);
  const [status, setStatus] = useState({ text: "", canUndo: false });
  const { mutate } = useMutation({
    scope: { id: "naming" },
    mutationFn: async (step: Step | "undo") => {
      const last = taken.current.at(-1);
      if (step !== "undo") {
        await step.apply();
        taken.current.push(step);
        return step.done;
      }
      await last?.undo();
      taken.current.pop();
      return last ? `Undone: ${last.done}` : "Nothing to undo";
    },
    onSettled: async (text) => {
      await reload("cast");
      setStatus({ text: text ?? "", canUndo: taken.current.length > 0 });
    },
  });
  return { perform: mutate, ...status };
}
