import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from annotations.formats.ground_truth import GroundTruth
    from annotations.timeline.metrics import CharacterScore, Score


@click.command()
@click.argument("truth", type=click.Path(path_type=Path))
@click.argument("predicted", type=click.Path(path_type=Path))
@click.option("--video", required=True, type=click.Path(path_type=Path), help="The video that both describe.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def score(truth: Path, predicted: Path, video: Path, as_json: bool) -> None:
    """Score one CFIV time_slot folder against another."""
    from annotations.formats.cfiv import read_time_slot_folder
    from annotations.formats.ground_truth import GroundTruth
    from annotations.media.probe import probe

    clock = probe(video).clock
    true_slots = GroundTruth.read(truth, clock)
    result = true_slots.score(read_time_slot_folder(predicted, clock))
    click.echo(json.dumps(result.summary()) if as_json else score_table(result, true_slots))


def score_table(result: "Score[int]", truth: "GroundTruth") -> str:
    lines = [f"{'character':<10}{'IoU':>8}{'precision':>11}{'recall':>8}{'slot F1':>9}{'edge error':>12}"]
    rows: dict[int | str, CharacterScore | Score[int]] = {
        **dict(sorted(result.characters.items())),
        "all": result,
    }
    for name, row in rows.items():
        ratios = (row.iou, row.precision, row.recall, row.slot_f1)
        iou, precision, recall, f1 = ("-" if ratio is None else f"{ratio:.3f}" for ratio in ratios)
        edge = "-" if row.median_edge_error is None else f"{row.median_edge_error:g} frames"
        lines.append(f"{name:<10}{iou:>8}{precision:>11}{recall:>8}{f1:>9}{edge:>12}")
    if truth.counted is not None:
        lines.append("Only the annotated frames count, as annotated.json lists them.")
    return "\n".join(lines)
