import type { Run } from "../api/types";
import { useEpochs } from "../recognition/api";
import { LossChart } from "../recognition/Curves";
import { RecognitionLink } from "./RecognitionLink";

/** The losses of the stage that training has reached. */
export function Training({ run }: { run: Run }) {
  const epochs = useEpochs(run) ?? [];
  const last = epochs.at(-1);
  if (!last) return null;
  return (
    <>
      <LossChart epochs={epochs} stage={last.stage} training={run.training} height={120} />
      <RecognitionLink run={run} />
    </>
  );
}
