import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "../api/errors";
import { Editor, RETRY_MS, type TimelineServer } from "./editor";
import { apply, type Item, type Lanes, slotsIn } from "./lanes";
import { type Edit, Outbox, type Shelf, timelinesWithUnsentEdits } from "./outbox";
import { anyStep, changeFor, contentsOf } from "./anySteps";
import { remove } from "./operations";

/** The API's rules for edits, over a line that can be cut. tests/browser/ meets the real server. */
class Line implements TimelineServer {
  slots: Lanes = new Map();
  history: Edit[] = [];
  fault: ApiError | null = null;
  losesAnswers = false;

  load() {
    if (this.fault?.passing) return Promise.reject(this.fault);
    return Promise.resolve({
      video: 1,
      version: this.history.length,
      cutsVersion: 0,
      cutsUntil: null,
      fromPrediction: false,
      lanes: this.slots,
    });
  }

  changeOf(version: number) {
    return Promise.resolve(this.history[version - 1] ?? remove([]));
  }

  save(edit: Edit, baseVersion: number) {
    if (this.fault) return Promise.reject(this.fault);
    const lanes = ({ before, after }: Edit) => [...before, ...after].map((slot) => slot.lane);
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
  const editor = new Editor(TIMELINE, server, new Outbox(shelf, USER, TIMELINE), (problem) =>
    refusals.push(problem),
  );
  await editor.refresh();
  return editor;
}

const settle = () => vi.advanceTimersByTimeAsync(RETRY_MS);
const slot = (id: string, start: number, end: number, lane = 1): Item => ({ id, lane, start, end });
const add = (added: Item) => ({ before: [], after: [added] });
const shown = (lanes: Lanes) =>
  slotsIn(lanes)
    .map(({ start, end }) => `${start}-${end}`)
    .sort()
    .join(" ");
const seenBy = (editor: Editor) => shown(editor.lanes);

test("edits show at once and are saved in order", async () => {
  const editor = await openTab();
  editor.perform("Edit", add(slot("a", 0, 5)));
  editor.perform("Edit", { before: [slot("a", 0, 5)], after: [slot("a", 2, 7)] });
  expect([seenBy(editor), editor.store.getState().unsent]).toEqual(["2-7", 2]);
  await settle();
  expect([shown(server.slots), editor.store.getState().unsent, shelf.length]).toEqual(["2-7", 0, 0]);
});

test("undo and redo are saved too, and a new edit ends redoing", async () => {
  const editor = await openTab();
  editor.perform("Edit", add(slot("a", 0, 5)));
  editor.perform("Edit", remove([slot("a", 0, 5)]));
  editor.undo();
  expect(seenBy(editor)).toBe("0-5");
  editor.undo();
  editor.redo();
  editor.perform("Edit", add(slot("b", 6, 9)));
  editor.redo();
  await settle();
  expect(shown(server.slots)).toBe("0-5 6-9");
});

test.each([new ApiError(0), new ApiError(502), new ApiError(401, "not_authenticated")])(
  "edits wait out status $status",
  async (fault) => {
    const editor = await openTab();
    server.fault = fault;
    editor.perform("Edit", add(slot("a", 0, 5)));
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
  closed.perform("Edit", add(slot("a", 0, 5)));
  closed.perform("Edit", { before: [slot("a", 0, 5)], after: [slot("a", 2, 7)] });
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
  theirs.perform("Edit", add(slot("a", 0, 5)));
  await settle();
  mine.perform("Edit", add(slot("b", 6, 9, lane)));
  await settle();
  expect([seenBy(mine), shown(server.slots)]).toEqual(["0-5 6-9", "0-5 6-9"]);
});

test.each([
  ["mine", "3-8 6-7"],
  ["theirs", "0-5 6-7"],
] as const)("a clash waits for the user, who keeps %s", async (keep, expected) => {
  const [mine, theirs] = [await openTab(), await openTab()];
  theirs.perform("Edit", add(slot("a", 0, 5)));
  await settle();
  // Saving the first must not make the second look as if it had seen the other tab's edit.
  mine.perform("Edit", add(slot("b", 6, 7, 2)));
  mine.perform("Edit", add(slot("c", 3, 8)));
  await settle();
  expect([mine.store.getState().held, shown(server.slots)]).toEqual(["conflict", "0-5 6-7"]);
  await mine.resolve(keep);
  expect([seenBy(mine), shown(server.slots), shelf.length]).toEqual([expected, expected, 0]);
});

test.each([
  [400, "invalid"],
  [403, "forbidden"],
  [423, "locked"],
])("an edit that the server refuses with %i is reported and taken back", async (status, code) => {
  const editor = await openTab();
  server.fault = new ApiError(status, code, "This is why.");
  editor.perform("Edit", add(slot("a", 0, 5)));
  await settle();
  expect([refusals, seenBy(editor), shelf.length]).toEqual([["An edit was not saved. This is why."], "", 0]);
});

test("undo never overwrites what someone else has done since", async () => {
  const [mine, theirs] = [await openTab(), await openTab()];
  mine.perform("Draw", add(slot("a", 0, 5)));
  await settle();
  await theirs.refresh();
  theirs.perform("Trim", { before: [slot("a", 0, 5)], after: [slot("a", 0, 9)] });
  await settle();
  await mine.refresh();
  mine.undo();
  await settle();
  expect([shown(server.slots), refusals]).toEqual(["0-9", [expect.stringContaining("changed elsewhere")]]);
});

test("an edit that storage has no room for is still sent, and the user is warned meanwhile", async () => {
  const editor = await openTab();
  shelf.setItem = () => {
    throw new Error("Quota exceeded");
  };
  editor.perform("Draw", add(slot("a", 0, 5)));
  expect(editor.store.getState().stored).toBe(false);
  await settle();
  expect([shown(server.slots), editor.store.getState().stored]).toEqual(["0-5", true]);
});

test("an edit that was stored with characters in place of lanes is sent", async () => {
  const after = [{ id: "a", character: 1, start: 0, end: 5 }];
  shelf.setItem(`victer/edits/${USER}/${TIMELINE}/x`, JSON.stringify({ id: "x", before: [], after }));
  await openTab();
  expect(server.slots.get(1)?.length).toBe(1);
});

test("undo walks back through every state and redo forward, whenever the line drops", async () => {
  const steps = fc.array(fc.tuple(anyStep, fc.constantFrom("up", "up", "down", "deaf")), {
    maxLength: 25,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(steps, async (drawn) => {
      [server, shelf] = [new Line(), newShelf()];
      const editor = await openTab();
      const states = [contentsOf(editor.lanes)];
      for (const [step, line] of drawn) {
        server.fault = line === "down" ? new ApiError(0) : null;
        server.losesAnswers = line === "deaf";
        editor.perform("Edit", changeFor(editor.lanes, step));
        if (editor.store.getState().undoable.length === states.length) states.push(contentsOf(editor.lanes));
        await settle();
        expect(contentsOf(editor.lanes)).toEqual(states.at(-1));
      }
      for (const state of states.toReversed()) {
        expect(contentsOf(editor.lanes)).toEqual(state);
        editor.undo();
      }
      for (const state of states) {
        expect(contentsOf(editor.lanes)).toEqual(state);
        editor.redo();
      }
      [server.fault, server.losesAnswers] = [null, false];
      await settle();
      expect([contentsOf(server.slots), shelf.length, refusals]).toEqual([states.at(-1), 0, []]);
    }),
    { seed: 1, numRuns: 60 },
  );
});
