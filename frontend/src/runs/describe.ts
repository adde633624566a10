import type { Method, Run, Score, TimelineSlot } from "../api/types";
import { percent, UNKNOWN } from "../ui/format";

const EVIDENCE: Record<string, string> = {
  face: "Face recognised",
  track: "Followed from a recognised face",
  appearance: "Matched by appearance",
  context: "Inferred from nearby shots",
};

export function describeEvidence({
  evidence,
  confidence,
}: Partial<Pick<TimelineSlot, "evidence" | "confidence">>): string {
  const parts = [
    evidence && EVIDENCE[evidence],
    typeof confidence === "number" && `${percent(confidence)} confidence`,
  ];
  return parts.filter(Boolean).join(", ");
}

const TUNING = { auto: "", full: "fully fine-tuned", top: "last layers fine-tuned", off: "not fine-tuned" };

export function describeRun(run: Run, methods: Method[] = []): string {
  const method = methods.find(({ name }) => name === run.method);
  return method?.stride ? `${method.label}, stride ${run.stride}` : (method?.label ?? run.method);
}

export function describeTuning(run: Run, method: Method | undefined): string {
  return method?.training.length ? TUNING[run.finetune] : "";
}

/** The settings that had a bearing on a run, as labels and values. Of training's, only those changed. */
export function settingsOf(run: Run, method: Method): [string, string][] {
  const values: Record<string, unknown> = { ...run, ...run.training };
  const changed = method.training.filter(
    (each) => run.finetune !== "off" && values[each.name] !== each.default,
  );
  return [
    ...method.choices.map(({ name, label, choices }): [string, string] => [
      label,
      choices.find((choice) => choice.name === values[name])?.label ?? "",
    ]),
    ...[...method.numbers, ...changed].map(({ name, label }): [string, string] => [
      label,
      String(values[name]),
    ]),
  ];
}

export function ratio(value: number | null | undefined): string {
  return value?.toFixed(2) ?? UNKNOWN;
}

/** Nothing for a character with no true slots: their lane may just not be marked yet. */
export function iouOf(score: Score | undefined, character: number): number | null {
  const own = score?.characters.find((each) => each.character === character);
  return own?.true_frames ? own.iou : null;
}
