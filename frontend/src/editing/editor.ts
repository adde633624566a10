import { createStore } from "zustand";
import { ApiError } from "../api/errors";
import { apply, type Change, difference, fits, invert, isEmpty, type Lanes } from "./lanes";
import type { Edit, Outbox, Step } from "./outbox";

export interface Snapshot {
  video: number;
  version: number;
  cutsVersion: number;
  /** While the video is part analysed, the frame from which its cuts are missing. */
  cutsUntil: number | null;
  fromPrediction: boolean;
  lanes: Lanes;
}

export interface TimelineServer {
  /** The timeline as it is now. Given an earlier snapshot, only what has changed is fetched. */
  load(known: Snapshot | null): Promise<Snapshot>;
  /** Resolves to the version that the edit made. */
  save(edit: Edit, baseVersion: number): Promise<number>;
  changeOf(version: number): Promise<Change>;
}

export interface EditorState {
  /** What the server last confirmed; null until it has answered. */
  saved: Snapshot | null;
  /** `saved` with the unsent edits on top: what the user sees. */
  lanes: Lanes;
  unsent: number;
  /** Whether every unsent edit would outlast the tab. */
  stored: boolean;
  /** Why nothing is being sent, if so. */
  held: "offline" | "conflict" | null;
  /** Why the user can't edit. Empty if they can. */
  locked: string;
  undoable: readonly Step[];
  redoable: readonly Step[];
}

export const RETRY_MS = 2000;

/** One editable timeline: shows each change at once, and saves them one by one, in order. */
export class Editor {
  readonly store = createStore<EditorState>(() => ({
    saved: null,
    lanes: new Map(),
    unsent: 0,
    stored: true,
    held: null,
    locked: "",
    undoable: [],
    redoable: [],
  }));
  private blind = true;
  private stale = true;
  private syncing: Promise<void> | null = null;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private closed = false;

  constructor(
    readonly timeline: number,
    private readonly server: TimelineServer,
    private readonly outbox: Outbox,
    private readonly report: (problem: string) => void,
  ) {}

  private get state(): EditorState {
    return this.store.getState();
  }

  get lanes(): Lanes {
    return this.state.lanes;
  }

  /** Whether the edits from now on are made with no prediction in sight. */
  setBlind(blind: boolean): void {
    this.blind = blind;
  }

  setLocked(locked: string): void {
    this.update({ locked });
  }

  /** The version that holds all that the user sees. Throws if some of that could not be sent. */
  async savedVersion(): Promise<number> {
    await this.sync();
    const { saved, unsent } = this.state;
    if (unsent || !saved) throw new Error("Your last edits are not saved yet. Try again once they are.");
    return saved.version;
  }

  /** `neutral` is for a change that no prediction can have swayed. */
  perform(label: string, change: Change, neutral = false): void {
    const step = { ...change, label };
    if (this.state.locked) this.report(this.state.locked);
    else if (!isEmpty(change))
      this.send(step, { undoable: [...this.state.undoable, step], redoable: [] }, neutral);
  }

  /** Returns what it did, if anything. */
  undo(): Step | undefined {
    const { undoable, redoable } = this.state;
    const step = undoable.at(-1);
    this.update({ undoable: undoable.slice(0, -1) });
    if (!step) return undefined;
    const replay = step.replay && { ...step.replay, backwards: true };
    return this.replay(
      { ...invert(step), label: `Undo: ${step.label}`, replay },
      { redoable: [...redoable, step] },
    );
  }

  redo(): Step | undefined {
    const { undoable, redoable } = this.state;
    const step = redoable.at(-1);
    this.update({ redoable: redoable.slice(0, -1) });
    return step && this.replay({ ...step, label: `Redo: ${step.label}` }, { undoable: [...undoable, step] });
  }

  /** Has the server make an edit, and takes it in so that it can be undone. `request` gives its version. */
  async delegate(label: string, request: () => Promise<{ version: number }>): Promise<void> {
    await this.refresh();
    await this.savedVersion();
    const { version } = await request();
    const step = { ...(await this.server.changeOf(version)), label, replay: { version, backwards: false } };
    await this.refresh();
    this.update({ undoable: [...this.state.undoable, step], redoable: [] });
  }

  /** The server deletes a character's slots along with the character. */
  forget(character: number): Promise<void> {
    const others = (steps: readonly Step[]) =>
      steps.filter(({ before, after }) => ![...before, ...after].some((item) => item.lane === character));
    this.update({ undoable: others(this.state.undoable), redoable: others(this.state.redoable) });
    return this.refresh();
  }

  /** What the timeline would be if a conflict ended this way. Edits that clash with nothing stay in both. */
  outcome(keep: "mine" | "theirs"): Lanes {
    return this.outbox.edits.reduce<Lanes>(
      (lanes, edit) => (keep === "mine" || fits(lanes, edit) ? apply(lanes, edit) : lanes),
      this.state.saved?.lanes ?? new Map(),
    );
  }

  resolve(keep: "mine" | "theirs"): Promise<void> {
    const { edits } = this.outbox;
    const lanes = this.outcome(keep);
    const step = { ...difference(this.state.saved?.lanes ?? lanes, lanes), label: "Settle a conflict" };
    const steps = isEmpty(step) ? [] : [step];
    const blind = edits.every((edit) => edit.blind);
    for (const each of steps) this.outbox.add(each, blind);
    for (const edit of edits) this.outbox.remove(edit);
    const earlier = this.state.undoable.slice(0, -edits.length);
    this.update({ lanes, held: null, undoable: [...earlier, ...steps], redoable: [] });
    return this.sync();
  }

  /** Fetches what others have changed, and sends what is waiting. */
  refresh(): Promise<void> {
    this.stale = true;
    return this.sync();
  }

  /** Told which versions the server has, fetches them unless what is under way brings them anyway. */
  async catchUp(version: number, cutsVersion: number): Promise<void> {
    await this.syncing;
    const { saved, held } = this.state;
    if (!saved || held || version > saved.version || cutsVersion > saved.cutsVersion) await this.refresh();
  }

  /** Stops sending. What is unsent stays in the outbox for the next editor. */
  close(): void {
    this.closed = true;
    clearTimeout(this.retry);
  }

  /** Undo and redo never overwrite what someone else has done since. */
  private replay(step: Step, history: Partial<EditorState>): Step | undefined {
    if (!fits(this.lanes, step)) {
      this.report(`“${step.label}” was skipped: those slots have been changed elsewhere since.`);
      return undefined;
    }
    this.send(step, history);
    return step;
  }

  private send(step: Step, history: Partial<EditorState>, neutral = false): void {
    this.outbox.add(step, this.blind || neutral);
    // First, so that the server works while the page renders.
    void this.sync();
    this.update({ ...history, lanes: apply(this.lanes, step) });
  }

  private update(changes: Partial<EditorState>): void {
    const { edits, unstored } = this.outbox;
    this.store.setState({ ...changes, unsent: edits.length, stored: !unstored.size });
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
        for (const edit of this.outbox.edits) this.refuse(edit, error);
      } else {
        this.stale = true;
        this.update({ held: "offline" });
        this.retry = setTimeout(() => void this.sync(), RETRY_MS);
      }
    } finally {
      this.syncing = null;
    }
  }

  /** An edit that has `arrived` leaves the outbox only now, so that it never blinks out of sight. */
  private async load(arrived?: Edit): Promise<void> {
    this.stale = false;
    const saved = await this.server.load(this.state.saved);
    if (arrived) this.outbox.remove(arrived);
    this.update({ saved, lanes: this.outbox.edits.reduce<Lanes>(apply, saved.lanes), held: null });
  }

  private async save(edit: Edit, saved: Snapshot): Promise<void> {
    // An edit that doesn't fit either clashes or arrived before, its answer lost. Sent against
    // version 0 it can't be applied, so the server's answer only tells which.
    const fitting = fits(saved.lanes, edit);
    let version;
    try {
      version = await this.server.save(edit, fitting ? saved.version : 0);
    } catch (error) {
      if (!(error instanceof ApiError) || !(error.barred || [400, 409, 413].includes(error.status)))
        throw error;
      this.stale = true;
      if (error.status !== 409) this.refuse(edit, error);
      else if (!fitting) this.update({ held: "conflict" });
      return;
    }
    if (!fitting || version !== saved.version + 1) return this.load(edit);
    this.outbox.remove(edit);
    this.update({ saved: { ...saved, version, lanes: apply(saved.lanes, edit) } });
  }

  private refuse(edit: Edit, error: ApiError): void {
    this.outbox.remove(edit);
    const undoable = this.state.undoable.filter(({ after }) => after !== edit.after);
    this.update({ lanes: this.outcome("mine"), undoable, redoable: [] });
    this.report(`An edit was not saved. ${error.message}`);
  }
}
