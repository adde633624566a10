import type { Run } from "../api/types";
import { percent } from "../ui/format";
import { EpochChart, type Series } from "./charts/EpochChart";
import type { Epoch, Measures } from "./types";

const HEIGHT = 170;

function seriesOf(epochs: Epoch[], name: string, field: keyof Epoch): Series {
  return {
    name,
    values: epochs.flatMap((epoch): Series["values"] =>
      epoch[field] === null ? [] : [[epoch.number, epoch[field]]],
    ),
  };
}

interface Props {
  epochs: Epoch[];
  training: Run["training"];
}

export function LossChart({ epochs, stage, training, height }: Props & { stage: number; height: number }) {
  const own = epochs.filter((epoch) => epoch.stage === stage);
  if (!own.length) return null;
  if (stage === 2) {
    return (
      <EpochChart
        title="Stage two: triplet loss"
        series={[seriesOf(own, "Loss", "loss")]}
        epochs={[training.epochs + 1, training.epochs + training.triplet_epochs]}
        height={height}
      />
    );
  }
  const series = [
    seriesOf(own, "Loss", "loss"),
    seriesOf(own, "Labelled", "labelled_loss"),
    seriesOf(own, "Unlabelled", "unlabelled_loss"),
  ];
  return (
    <EpochChart
      title="Stage one: FixMatch loss"
      series={series.filter(({ values }) => values.length)}
      epochs={[1, training.epochs]}
      height={height}
    />
  );
}

export function Curves({ epochs, training, measures }: Props & { measures?: Measures }) {
  const confident = seriesOf(epochs, "Of the unlabelled faces", "pseudo_labelled");
  const accuracy = (measures?.accuracy_by_epoch ?? []).flatMap((value, index): Series["values"] =>
    value === null ? [] : [[index + 1, value]],
  );
  const shares = { format: percent, height: HEIGHT };
  return (
    <div className="plots">
      {[1, 2].map((stage) => (
        <LossChart key={stage} {...{ epochs, stage, training }} height={HEIGHT} />
      ))}
      {confident.values.length > 0 && (
        <EpochChart
          title="Pseudo-labels"
          series={[confident]}
          range={[0, 1]}
          epochs={[1, training.epochs]}
          {...shares}
        />
      )}
      {accuracy.length > 0 && (
        <EpochChart
          title="Accuracy"
          series={[{ name: "On the test set", values: accuracy }]}
          epochs={[1, accuracy.length]}
          range={[Math.min(0.9, ...accuracy.map(([, value]) => value)), 1]}
          divider={accuracy.length > training.epochs ? training.epochs : undefined}
          {...shares}
        />
      )}
    </div>
  );
}
