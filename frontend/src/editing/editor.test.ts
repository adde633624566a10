import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "../api/errors";
import { Editor, RETRY_MS, type TimelineServer } from "./editor";
import { type Edit, Outbox, type Shelf, timelinesWithUnsentEdits } from "./outbox";
import { apply, deleteSlot, type Slot } from "./slots";

/** The API's rules for edits, over a line that can be cut. tests/browser/ meets the real server. */
class Line implements TimelineServer {
  slots: Slot[] = [];
  history: Edit[] = [];
  fault: ApiError | null = null;
  losesAnswers = false;

  load() {
    if (this.fault?.passing) return Promise.reject(this.fault);
    return Promise.resolve({ version: this.history.length, slots: this.slots });
  }

  save(edit: Edit, baseVersion: number) {
    if (this.fault) return Promise.reject(this.fault);
    const lanes = ({ before, after }: Edit) => [...before, ...after].map((slot) => slot.character);
    if (!this.history.some(({ id }) => id === edit.id)) {
      const changed = this.history.slice(baseVersion).flatMap(lanes);
      if (lanes(edit).some((lane) => changed.includes(lane))) return Promise.reject(new ApiError(409));
      this.history.push(edit);
      this.slots = apply(this.slots, edit);
    }
    if (this.losesAnswers) return Promise.reject(new ApiError(0));
    return Promise.resolve(this.history.findIndex(({ id }) => id === edit.id) + 1);
  }
}

function newShelf(): Shelf {
  const items = new Map<string, string>();
  return {
    get length() {
      return items.size;
    },
    // Newest first: browsers promise no order.
    key: (index) => [...items.keys()].at(-1 - index) ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

const USER = 1;
const TIMELINE = 5;
let server: Line;
let shelf: Shelf;
let refusals: string[];

beforeEach(() => {
  vi.useFakeTimers();
  server = new Line();
  shelf = newShelf();
  refusals = [];
});
afterEach(() => vi.clearAllTimers());

async function openTab(): Promise<Editor> {
  const editor = new Editor(server, new Outbox(shelf, USER, TIMELINE), (error) =>
    refusals.push(error.message),
  );
  await editor.refresh();
  return editor;
}

const settle = () => vi.advanceTimersByTimeAsync(RETRY_MS);
const slot = (id: string, start: number, end: number, character = 1): Slot => ({ id, character, start, end });
const add = (added: Slot) => ({ before: [], after: [added] });
const shown = (slots: readonly Slot[]) =>
  slots
    .map(({ start, end }) => `${start}-${end}`)
    .sort()
    .join(" ");
const seenBy = (editor: Editor) => shown(editor.store.getState().slots);

test("edits show at once and are saved in order", async () => {
  const editor = await openTab();
  editor.perform(add(slot("a", 0, 5)));
  editor.perform({ before: [slot("a", 0, 5)], after: [slot("a", 2, 7)] });
  expect([seenBy(editor), editor.store.getState().unsent]).toEqual(["2-7", 2]);
  await settle();
  expect([shown(server.slots), editor.store.getState().unsent, shelf.length]).toEqual(["2-7", 0, 0]);
});

test("undo and redo are saved too, and a new edit ends redoing", async () => {
  const editor = await openTab();
  editor.perform(add(slot("a", 0, 5)));
  editor.perform(deleteSlot(slot("a", 0, 5)));
  editor.undo();
  expect(seenBy(editor)).toBe("0-5");
  editor.undo();
  editor.redo();
  editor.perform(add(slot("b", 6, 9)));
  editor.redo();
  await settle();
  expect(shown(server.slots)).toBe("0-5 6-9");
});

test.each([new ApiError(0), new ApiError(502), new ApiError(401, "not_authenticated")])(
  "edits wait out status $status",
  async (fault) => {
    const editor = await openTab();
    server.fault = fault;
    editor.perform(add(slot("a", 0, 5)));
    await settle();
    expect([editor.store.getState().held, seenBy(editor)]).toEqual(["offline", "0-5"]);
    server.fault = null;
    await settle();
    expect([editor.store.getState().held, shown(server.slots)]).toEqual([null, "0-5"]);
  },
);

test("the next tab sends what a closed one left, and applies nothing twice", async () => {
  const closed = await openTab();
  server.losesAnswers = true;
  closed.perform(add(slot("a", 0, 5)));
  closed.perform({ before: [slot("a", 0, 5)], after: [slot("a", 2, 7)] });
  await settle();
  closed.close();
  expect([...timelinesWithUnsentEdits(shelf, USER)]).toEqual([TIMELINE]);
  expect(timelinesWithUnsentEdits(shelf, USER + 1).size).toBe(0);

  server.losesAnswers = false;
  const next = await openTab();
  expect([seenBy(next), shown(server.slots), server.history.length]).toEqual(["2-7", "2-7", 2]);
});

test.each([1, 2])("two tabs' edits both stay when they don't clash (lane %i)", async (lane) => {
  const [mine, theirs] = [await openTab(), await openTab()];
  theirs.perform(add(slot("a", 0, 5)));
  await settle();
  mine.perform(add(slot("b", 6, 9, lane)));
  await settle();
  expect([seenBy(mine), shown(server.slots)]).toEqual(["0-5 6-9", "0-5 6-9"]);
});

test.each([
  ["mine", "3-8 6-7"],
  ["theirs", "0-5 6-7"],
] as const)("a clash waits for the user, who keeps %s", async (keep, expected) => {
  const [mine, theirs] = [await openTab(), await openTab()];
  theirs.perform(add(slot("a", 0, 5)));
  await settle();
  // Saving the first must not make the second look as if it had seen the other tab's edit.
  mine.perform(add(slot("b", 6, 7, 2)));
  mine.perform(add(slot("c", 3, 8)));
  await settle();
  expect([mine.store.getState().held, shown(server.slots)]).toEqual(["conflict", "0-5 6-7"]);
  await mine.resolve(keep);
  expect([seenBy(mine), shown(server.slots), shelf.length]).toEqual([expected, expected, 0]);
});

test("an edit that the server refuses is reported and taken back", async () => {
  const editor = await openTab();
  server.fault = new ApiError(400, "invalid", "That character was deleted.");
  editor.perform(add(slot("a", 0, 5)));
  await settle();
  expect([refusals, seenBy(editor), shelf.length]).toEqual([["That character was deleted."], "", 0]);
});
