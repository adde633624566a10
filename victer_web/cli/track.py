from pathlib import Path
from typing import Any

import click

from tracking.engine.settings import FINETUNING, MAX_STRIDE, METHODS, TRACKERS, RunSettings
from victer_web.cli.models import PREFERENCE
from victer_web.cli.progress import progress_bar
from victer_web.cli.score import score_table

PATH = click.Path(path_type=Path)
DEFAULTS = RunSettings()


@click.command(context_settings={"show_default": True})
@click.argument("video", type=PATH)
@click.option("--faces", type=PATH, help="A folder of pictures named <id>_<anything>.png (or .jpg, ...).")
@click.option("--out", type=PATH, help="Where the results go.  [default: victer-out/<video's name>]")
@click.option("--truth", type=PATH, help="A time_slot folder to score the result against.")
@click.option("--method", type=click.Choice(list(METHODS)), default=DEFAULTS.method)
@click.option("--tracker", type=click.Choice(TRACKERS), default=DEFAULTS.tracker, help="For --method victer.")
@click.option(
    "--stride",
    type=click.IntRange(1, MAX_STRIDE),
    default=DEFAULTS.stride,
    help="The paper's methods analyse one frame in this many.",
)
@click.option("--finetune", type=click.Choice(FINETUNING), default=DEFAULTS.finetune)
@PREFERENCE
@click.option("--device", default="auto", help="auto, cpu, cuda or cuda:N.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write cached analysis.")
@click.option("--answers", type=PATH, help='An earlier questions.json, with "present": true or false added.')
def track(
    video: Path,
    faces: Path | None,
    out: Path | None,
    truth: Path | None,
    preference: str,
    device: str,
    no_cache: bool,
    answers: Path | None,
    **settings: Any,
) -> None:
    """Find when each character is on screen in VIDEO, a video file or a CFIV folder."""
    from annotations.errors import UserError
    from annotations.formats import cfiv
    from annotations.media.probe import probe
    from tracking.engine import run
    from tracking.engine.models.choice import choose_models
    from tracking.engine.models.toolkit import Toolkit
    from tracking.engine.pictures import labelled_cast
    from tracking.engine.question_files import read_answers
    from tracking.engine.report import RunFolder

    if video.is_dir():
        parts = cfiv.find_parts(video)
        video, faces, truth = parts.video, faces or parts.faces, truth or parts.time_slots
    file = probe(video)
    if faces is None:
        raise UserError(f"{video}: give the characters' pictures with --faces.")
    pictures = cfiv.face_files(faces)
    true_slots = cfiv.read_time_slot_folder(truth, file.clock) if truth else None
    folder = RunFolder(out or Path("victer-out", video.stem), truth)
    answered = read_answers(answers, file.clock, pictures) if answers else []
    chosen = RunSettings(**settings)

    with progress_bar() as progress:
        toolkit = Toolkit(choose_models(preference, progress), device, progress)
        progress("Loading models", 0)
        result = run.track(
            file, labelled_cast(toolkit, pictures), chosen, toolkit, progress, not no_cache, answered
        )

    score = folder.write(file, chosen, result, true_slots)
    click.echo(f"Models: {', '.join(result.models.values())} on {result.device}")
    for note in result.notes:
        click.echo(note)
    if score:
        click.echo(score_table(score))
    click.echo(f"Wrote {folder.path}")
