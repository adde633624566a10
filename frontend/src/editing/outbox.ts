import { v7 as orderedUuid } from "uuid";
import type { Change } from "./slots";

export interface Edit extends Change {
  /** Lets the server recognise an edit that it already has. */
  id: string;
}

export type Shelf = Pick<Storage, "length" | "key" | "getItem" | "setItem" | "removeItem">;

const keysOf = (shelf: Shelf) => Array.from({ length: shelf.length }, (_, index) => shelf.key(index) ?? "");
const prefixOf = (user: number) => `victer/edits/${user}/`;

/** A timeline's unsent edits, kept past the tab's life. Each has its own key, so tabs can't overwrite each other's. */
export class Outbox {
  edits: readonly Edit[];
  private readonly prefix: string;

  constructor(
    private readonly shelf: Shelf,
    user: number,
    timeline: number,
  ) {
    this.prefix = `${prefixOf(user)}${timeline}/`;
    this.edits = keysOf(shelf)
      .filter((key) => key.startsWith(this.prefix))
      .sort()
      .flatMap((key) => JSON.parse(shelf.getItem(key) ?? "[]") as Edit | []);
  }

  add({ before, after }: Change): void {
    const edit = { id: orderedUuid(), before, after };
    this.shelf.setItem(this.prefix + edit.id, JSON.stringify(edit));
    this.edits = [...this.edits, edit];
  }

  remove(edit: Edit): void {
    this.shelf.removeItem(this.prefix + edit.id);
    this.edits = this.edits.filter(({ id }) => id !== edit.id);
  }
}

export function timelinesWithUnsentEdits(shelf: Shelf, user: number): Set<number> {
  const prefix = prefixOf(user);
  const keys = keysOf(shelf).filter((key) => key.startsWith(prefix));
  return new Set(keys.map((key) => parseInt(key.slice(prefix.length))));
}
