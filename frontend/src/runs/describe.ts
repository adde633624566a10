import type { Method, Run, Score, TimelineSlot } from "../api/types";
import { percent } from "../ui/format";

const EVIDENCE: Record<string, string> = {
  face: "Face recognised",
  track: "Followed from a recognised face",
  appearance: "Matched by appearance",
  context: "Inferred from nearby shots",
};

export function describeEvidence({ evidence, confidence }: Partial<TimelineSlot>): string {
  const parts = [
    evidence && EVIDENCE[evidence],
    typeof confidence === "number" && `${percent(confidence)} confidence`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function describeRun(run: Run, methods: Method[] = []): string {
  const method = methods.find(({ name }) => name === run.method);
  return method?.stride ? `${method.label}, stride ${run.stride}` : (method?.label ?? run.method);
}

export function ratio(value: number | null | undefined): string {
  return value?.toFixed(2) ?? "–";
}

/** Nothing for a character with no true slots: their lane may just not be marked yet. */
export function iouOf(score: Score | undefined, character: number): number | null {
  const own = score?.characters.find((each) => each.character === character);
  return own?.true_frames ? own.iou : null;
}
