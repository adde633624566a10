import { create } from "zustand";
import type { Answer, Disagreement, Question, StackedSlot } from "./types";

interface ReviewState {
  /** The predicted slot whose reasons are shown. */
  explained: { run: number; slot: StackedSlot } | null;
  /** Those that the Compare panel lists, and the one last gone to. */
  disagreements: readonly Disagreement[];
  visited: Disagreement | null;
  /** The user is going through the questions. */
  asking: boolean;
  /** The one on screen, once it can be answered. */
  question: Question | null;
  skipped: readonly string[];
  /** How many answers are on their way. */
  answering: number;
  lastAnswer: Answer | null;
}

export const useReview = create<ReviewState>(() => ({
  explained: null,
  disagreements: [],
  visited: null,
  asking: false,
  question: null,
  skipped: [],
  answering: 0,
  lastAnswer: null,
}));

export function resetReview(): void {
  useReview.setState(({ answering }) => ({ ...useReview.getInitialState(), answering }));
}

export const keyOf = ({ character, start, end }: Question): string => [character, start, end].join();
