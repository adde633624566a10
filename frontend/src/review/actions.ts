import type { Action } from "../actions/action";
import { choose } from "../cast/state";
import { describeSpan, laneName } from "../editing/describe";
import type { Span } from "../editing/lanes";
import { around, reveal } from "../timeline/view";
import { say, type Workspace } from "../workspace/workspace";
import { answer } from "./answering";
import { keyOf, useReview } from "./state";
import type { Disagreement } from "./types";

/** Narrower than this share of the view, a span is hard to see and to edit. */
const VISIBLE_SHARE = 1 / 50;
const CONTEXT_FRAMES = 100;

/** Brings a span into view. It zooms only if the span would be a speck, or would not fit. */
export function bringIntoView({ store, video }: Workspace, { start, end }: Span): void {
  const { view } = store.getState();
  const share = (end - start) / (view.end - view.start);
  const roomy = around({ start: start - CONTEXT_FRAMES, end: end + CONTEXT_FRAMES }, video.frames);
  store.setState({ view: share < VISIBLE_SHARE || share > 1 ? roomy : reveal(view, start, video.frames) });
}

export function goTo(workspace: Workspace, span: Span, character: number | null): void {
  if (character !== null) choose(character);
  workspace.player.pause(span.start);
  bringIntoView(workspace, span);
}

export function describeDisagreement({ cast }: Workspace, one: Disagreement): string {
  const [there, said] = [one.true, one.predicted].map((who) => who !== null && laneName(cast, who));
  if (there && said) return `${there} taken for ${said}`;
  if (one.kind === "edge") return there ? `${there} cut short` : `${said} overruns`;
  return there ? `${there} missed` : `${said} not there`;
}

export function visitDisagreement(workspace: Workspace, one: Disagreement): void {
  useReview.setState({ visited: one });
  goTo(workspace, one, one.true ?? one.predicted);
  say(workspace, `${describeDisagreement(workspace, one)}, ${describeSpan(one, workspace.player.clock)}`);
}

export function placeOf(list: readonly Disagreement[], one: Disagreement | null): number {
  const facts = (each: Disagreement) => [each.start, each.end, each.true, each.predicted].join();
  return one ? list.findIndex((each) => facts(each) === facts(one)) : -1;
}

function step(workspace: Workspace, by: 1 | -1): void {
  const { disagreements: list, visited } = useReview.getState();
  workspace.store.setState({ panel: "compare" });
  let place = placeOf(list, visited) + by;
  // One that has been mended is no longer listed, so its neighbours are found by their length.
  if (visited && placeOf(list, visited) < 0) {
    const earlier = ({ seconds, start }: Disagreement) =>
      seconds > visited.seconds || (seconds === visited.seconds && start < visited.start);
    place = list.filter(earlier).length - Number(by < 0);
  }
  const next = list[place];
  if (next) visitDisagreement(workspace, next);
  else if (list.length) say(workspace, `That was the ${by > 0 ? "last" : "first"} disagreement.`);
}

function replies(label: string, key: string, present: boolean | null): Action {
  return {
    label,
    keys: [key],
    needs: "editing",
    overrides: true,
    // Also between two questions, when the key's usual action would come as a surprise.
    enabled: () => useReview.getState().asking,
    run: (workspace) => {
      const { question, skipped } = useReview.getState();
      if (!question) return;
      useReview.setState({ question: null });
      if (present === null) useReview.setState({ skipped: [...skipped, keyOf(question)] });
      else answer(workspace, question, present);
    },
  };
}

export const reviewing = {
  next: { label: "Next disagreement", keys: ["Shift+J"], repeats: true, run: (each) => step(each, 1) },
  previous: {
    label: "Previous disagreement",
    keys: ["Shift+K"],
    repeats: true,
    run: (each) => step(each, -1),
  },
  yes: replies("Answer a question: yes", "Y", true),
  no: replies("Answer a question: no", "N", false),
  skip: replies("Skip a question", "S", null),
  stop: {
    label: "Stop the questions, or close the reasons",
    keys: ["Escape"],
    overrides: true,
    enabled: () => useReview.getState().asking || useReview.getState().explained !== null,
    run: ({ player }) => {
      if (useReview.getState().asking) player.pause();
      useReview.setState({ asking: false, explained: null });
    },
  },
} satisfies Record<string, Action>;
