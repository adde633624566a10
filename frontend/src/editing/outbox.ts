import { v7 as orderedUuid } from "uuid";
import type { Change, Item } from "./lanes";

/** A change, with the name that undo and the history give it. */
export interface Step extends Change {
  label: string;
  /** The saved edit that has these contents. Naming it spares sending them: an import has no small limit. */
  replay?: { version: number; backwards: boolean };
}

export interface Edit extends Step {
  /** Lets the server recognise an edit that it already has. */
  id: string;
  /** No prediction was in sight when it was made. */
  blind: boolean;
}

export type Shelf = Pick<Storage, "length" | "key" | "getItem" | "setItem" | "removeItem">;

const keysOf = (shelf: Shelf) => Array.from({ length: shelf.length }, (_, index) => shelf.key(index) ?? "");
const prefixOf = (user: number) => `victer/edits/${user}/`;

/** A browser may still hold edits from when every lane was a character's. */
function withLane(_key: string, value: unknown): unknown {
  const character = (value as Partial<Item & { character: number }> | null)?.character;
  return character === undefined ? value : { ...(value as Item), lane: character };
}

/** A timeline's unsent edits, kept past the tab's life. Each has its own key, so tabs can't overwrite each other's. */
export class Outbox {
  edits: readonly Edit[];
  /** Edits for which the browser's storage had no room: they last only as long as the tab. */
  readonly unstored = new Set<string>();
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
      .flatMap((key) => JSON.parse(shelf.getItem(key) ?? "[]", withLane) as Edit | []);
  }

  add({ label, before, after, replay }: Step, blind: boolean): void {
    const edit = { id: orderedUuid(), label, before, after, replay, blind };
    this.edits = [...this.edits, edit];
    try {
      this.shelf.setItem(this.prefix + edit.id, JSON.stringify(edit));
    } catch {
      this.unstored.add(edit.id);
    }
  }

  remove(edit: Edit): void {
    this.shelf.removeItem(this.prefix + edit.id);
    this.unstored.delete(edit.id);
    this.edits = this.edits.filter(({ id }) => id !== edit.id);
  }
}

export function timelinesWithUnsentEdits(shelf: Shelf, user: number): Set<number> {
  const prefix = prefixOf(user);
  const keys = keysOf(shelf).filter((key) => key.startsWith(prefix));
  return new Set(keys.map((key) => parseInt(key.slice(prefix.length))));
}
