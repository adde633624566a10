import json
from pathlib import Path
from typing import Any

import click

from tracking.engine.settings import OPTIONS
from victer_web.cli.models import PREFERENCE
from victer_web.cli.options import DEVICE, FINETUNE, TRAINING, run_settings
from victer_web.cli.progress import progress_bar

STRIDE = click.IntRange(1, int(OPTIONS["stride"].most))


@click.command(context_settings={"show_default": True})
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), default="victer-out/evaluation")
@click.option("--table", "wanted", type=click.IntRange(1, 3), multiple=True, default=(1, 2, 3))
@click.option("--stride", "strides", type=STRIDE, multiple=True, default=(1, 2, 4))
@click.option("--timed", multiple=True, metavar="NAME", help="A clip for Table 3.  [default: the shortest]")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@FINETUNE
@PREFERENCE
@DEVICE
@TRAINING
def evaluate(
    folder: Path,
    out: Path,
    wanted: tuple[int, ...],
    strides: tuple[int, ...],
    timed: tuple[str, ...],
    as_json: bool,
    preference: str,
    device: str,
    **settings: Any,
) -> None:
    """Make the ViCTer paper's tables from every CFIV folder under DIR. It resumes if it is stopped."""
    from annotations.errors import UserError
    from tracking.engine.evaluation.clips import Clip, find_folders
    from tracking.engine.evaluation.evaluation import Evaluation
    from tracking.engine.models.choice import choose_models
    from tracking.engine.models.toolkit import Toolkit

    folders = find_folders(folder)
    if unknown := set(timed) - set(folders):
        raise UserError(f"{folder} holds no clip named {min(unknown)}. It has {', '.join(folders)}.")
    out.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        toolkit = Toolkit(choose_models(preference, progress), device, progress)
        clips = [Clip(name, path, toolkit, progress) for name, path in folders.items()]
        evaluation = Evaluation.of(clips, run_settings(settings), wanted, strides, timed)
    evaluation.write(out)
    click.echo(json.dumps(evaluation.as_json()) if as_json else f"{evaluation.text()}\n\nWrote {out}")
