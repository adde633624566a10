import { createStore } from "zustand";
import { ApiError } from "../api/errors";
import type { Edit, Outbox } from "./outbox";
import { apply, type Change, difference, fits, invert, isEmpty, type Slot } from "./slots";

export interface Snapshot {
  version: number;
  slots: readonly Slot[];
}

export interface TimelineServer {
  load(): Promise<Snapshot>;
  /** Resolves to the version that the edit made. */
  save(edit: Edit, baseVersion: number): Promise<number>;
}

export interface EditorState {
  /** What the server last confirmed; null until it has answered. */
  saved: Snapshot | null;
  /** `saved` with the unsent edits on top: what the user sees. */
  slots: readonly Slot[];
  unsent: number;
  /** Why nothing is being sent, if so. */
  held: "offline" | "conflict" | null;
  undoable: readonly Change[];
  redoable: readonly Change[];
}

export const RETRY_MS = 2000;

/** One editable timeline: shows each change at once, and saves them one by one, in order. */
export class Editor {
  readonly store = createStore<EditorState>(() => ({
    saved: null,
    slots: [],
    unsent: 0,
    held: null,
    undoable: [],
    redoable: [],
  }));
  private stale = true;
  private syncing: Promise<void> | null = null;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private closed = false;

  constructor(
    private readonly server: TimelineServer,
    private readonly outbox: Outbox,
    private readonly onRefused: (error: ApiError) => void,
  ) {}

  private get state(): EditorState {
    return this.store.getState();
  }

  perform(change: Change): void {
    if (!isEmpty(change)) this.send(change, { undoable: [...this.state.undoable, change], redoable: [] });
  }

  undo(): void {
    const { undoable, redoable } = this.state;
    const change = undoable.at(-1);
    if (change)
      this.send(invert(change), { undoable: undoable.slice(0, -1), redoable: [...redoable, change] });
  }

  redo(): void {
    const { undoable, redoable } = this.state;
    const change = redoable.at(-1);
    if (change) this.send(change, { undoable: [...undoable, change], redoable: redoable.slice(0, -1) });
  }

  /** Takes in a change that the server made for this user, so that it can be undone. */
  adopt(saved: Snapshot, untouchedLanes: ReadonlySet<number>): void {
    const within = (slots: readonly Slot[]) => slots.filter((slot) => !untouchedLanes.has(slot.character));
    const change = difference(within(this.state.slots), within(saved.slots));
    this.update({ saved, undoable: [...this.state.undoable, change], redoable: [] });
    void this.refresh();
  }

  /** The server deletes a character's slots along with the character. */
  forget(character: number): Promise<void> {
    const others = (changes: readonly Change[]) =>
      changes.filter(
        ({ before, after }) => ![...before, ...after].some((slot) => slot.character === character),
      );
    this.update({ undoable: others(this.state.undoable), redoable: others(this.state.redoable) });
    return this.refresh();
  }

  /** Ends a conflict. Unsent edits that clash with nothing are kept either way. */
  resolve(keep: "mine" | "theirs"): Promise<void> {
    const theirs = this.state.saved?.slots ?? [];
    const { edits } = this.outbox;
    const wanted = edits.reduce<readonly Slot[]>(
      (slots, edit) => (keep === "mine" || fits(slots, edit) ? apply(slots, edit) : slots),
      theirs,
    );
    const change = difference(theirs, wanted);
    if (!isEmpty(change)) this.outbox.add(change);
    for (const edit of edits) this.outbox.remove(edit);
    this.update({ held: null, undoable: isEmpty(change) ? [] : [change], redoable: [] });
    return this.sync();
  }

  /** Fetches what others have changed, and sends what is waiting. */
  refresh(): Promise<void> {
    this.stale = true;
    return this.sync();
  }

  /** Stops sending. What is unsent stays in the outbox for the next editor. */
  close(): void {
    this.closed = true;
    clearTimeout(this.retry);
  }

  private send(change: Change, history: Partial<EditorState>): void {
    this.outbox.add(change);
    this.update(history);
    void this.sync();
  }

  private update(changes: Partial<EditorState>): void {
    const { edits } = this.outbox;
    const saved = changes.saved ?? this.state.saved;
    const slots = edits.reduce<readonly Slot[]>(apply, saved?.slots ?? []);
    this.store.setState({ ...changes, slots, unsent: edits.length });
  }

  private sync(): Promise<void> {
    clearTimeout(this.retry);
    this.syncing ??= Promise.resolve().then(() => this.drain());
    return this.syncing;
  }

  private async drain(): Promise<void> {
    try {
      while (!this.closed && this.state.held !== "conflict") {
        const { saved } = this.state;
        const [edit] = this.outbox.edits;
        if (this.stale || !saved) await this.load();
        else if (edit) await this.save(edit, saved);
        else break;
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 404) {
        if (this.outbox.edits.length) this.onRefused(error);
        for (const edit of this.outbox.edits) this.outbox.remove(edit);
        this.update({});
      } else {
        this.stale = true;
        this.update({ held: "offline" });
        this.retry = setTimeout(() => void this.sync(), RETRY_MS);
      }
    } finally {
      this.syncing = null;
    }
  }

  private async load(): Promise<void> {
    this.stale = false;
    this.update({ saved: await this.server.load(), held: null });
  }

  private async save(edit: Edit, saved: Snapshot): Promise<void> {
    // An edit that doesn't fit either clashes or arrived before, its answer lost. Sent against
    // version 0 it can't be applied, so the server's answer only tells which.
    const fitting = fits(saved.slots, edit);
    try {
      const version = await this.server.save(edit, fitting ? saved.version : 0);
      this.outbox.remove(edit);
      if (!fitting || version !== saved.version + 1) this.stale = true;
      // The version stays behind if others' edits came between: they are not in these slots yet.
      const next = { version: this.stale ? saved.version : version, slots: apply(saved.slots, edit) };
      this.update({ saved: fitting ? next : saved });
    } catch (error) {
      if (!(error instanceof ApiError) || ![400, 409, 413].includes(error.status)) throw error;
      this.stale = true;
      if (error.status !== 409) {
        this.outbox.remove(edit);
        this.update({ undoable: [], redoable: [] });
        this.onRefused(error);
      } else if (!fitting) {
        this.update({ held: "conflict" });
      }
    }
  }
}
