import re
from functools import partial
from pathlib import Path
from typing import Any

import click

from tracking.engine.settings import METHODS, TRACKERS
from victer_web.cli.models import PREFERENCE
from victer_web.cli.options import DEFAULTS, DEVICE, FINETUNE, TRAINING, numbers, run_settings
from victer_web.cli.progress import progress_bar
from victer_web.cli.score import score_table

PATH = click.Path(path_type=Path)


def _parse_query(context: click.Context, parameter: click.Parameter, text: str | None) -> list[float] | None:
    if text is None:
        return None
    if not (
        match := re.fullmatch(r"(\d{1,9}):" + ",".join([r"(-?\d{1,6}(?:\.\d*)?)"] * 4), text.replace(" ", ""))
    ):
        raise click.BadParameter(f"{text!r} is not FRAME:X,Y,W,H, as in 120:310,80,90,110.")
    frame, left, top, width, height = map(float, match.groups())
    if min(width, height) <= 0:
        raise click.BadParameter("the box must have a width and a height.")
    return [frame, left, top, left + width, top + height]


@click.command(context_settings={"show_default": True})
@click.argument("video", type=PATH)
@click.option("--faces", type=PATH, help="A folder of pictures named <id>_<anything>.png (or .jpg, ...).")
@click.option("--out", type=PATH, help="Where the results go.  [default: victer-out/<video's name>]")
@click.option("--truth", type=PATH, help="A time_slot folder to score the result against.")
@click.option("--method", type=click.Choice(list(METHODS)), default=DEFAULTS.method)
@click.option(
    "--tracker", type=click.Choice(list(TRACKERS)), default=DEFAULTS.tracker, help="For --method victer."
)
@numbers(stride=DEFAULTS.stride)
@FINETUNE
@PREFERENCE
@DEVICE
@click.option("--no-cache", is_flag=True, help="Neither read nor write cached analysis.")
@click.option("--save-video", is_flag=True, help="Also write drawn.mp4, with boxes, ids and timeline.")
@click.option("--answers", type=PATH, help='An earlier questions.json, with "present": true or false added.')
@click.option(
    "--query", callback=_parse_query, metavar="FRAME:X,Y,W,H", help="For --method dvt: a face's box."
)
@click.option(
    "--character", type=click.IntRange(0, 10**9 - 1), default=0, help="The id of the face in --query."
)
@numbers(skip=DEFAULTS.skip, similarity=DEFAULTS.similarity)
@TRAINING
def track(
    video: Path,
    faces: Path | None,
    out: Path | None,
    truth: Path | None,
    preference: str,
    device: str,
    no_cache: bool,
    save_video: bool,
    answers: Path | None,
    query: list[float] | None,
    character: int,
    **settings: Any,
) -> None:
    """Find when each character is on screen in VIDEO, a video file or a CFIV folder."""
    from annotations.errors import UserError
    from annotations.formats import cfiv
    from annotations.formats.ground_truth import GroundTruth
    from annotations.media.probe import probe
    from tracking.engine import run
    from tracking.engine.models.choice import choose_models
    from tracking.engine.models.toolkit import Toolkit
    from tracking.engine.pictures import drawn_face, labelled_cast
    from tracking.engine.question_files import read_answers
    from tracking.engine.report import RunFolder
    from tracking.engine.types import Box

    chosen = run_settings(settings)
    if query and not METHODS[chosen.method].takes_query:
        raise UserError("--query is for --method dvt.")
    if video.is_dir():
        parts = cfiv.find_parts(video)
        video, faces, truth = parts.video, faces or parts.faces, truth or parts.time_slots
    file = probe(video)
    if faces is None and not query:
        raise UserError(f"{video}: give the characters' pictures with --faces.")
    pictures = cfiv.face_files(faces) if faces and not query else {}
    true_slots = GroundTruth.read(truth, file.clock) if truth else None
    if query and true_slots:
        true_slots = GroundTruth({character: true_slots.slots.get(character, [])}, true_slots.counted)
    folder = RunFolder(out or Path("victer-out", video.stem), truth)
    drawn = folder.path / "drawn.mp4"
    if save_video and drawn.exists() and drawn.samefile(video):
        raise UserError(f"{video}: --save-video would overwrite this video. Choose another --out.")
    answered = read_answers(answers, file.clock, pictures) if answers else []

    with progress_bar() as progress:
        toolkit = Toolkit(choose_models(preference, progress), device, progress)
        progress("Loading models", 0)
        cast = labelled_cast(toolkit, pictures)
        if query:
            cast = {character: [drawn_face(toolkit, file, int(query[0]), Box(*query[1:]))]}
        result = run.track(file, cast, chosen, toolkit, progress, not no_cache, answered)

    score = folder.write(file, chosen, result, true_slots)
    if save_video:
        from tracking.engine.rendering import drawn_video

        with progress_bar() as progress:
            report = partial(progress, "Drawing the video")
            drawn_video.save_video(file, result.lanes(), result.tracks, drawn, report)
    click.echo(f"Models: {', '.join(result.models.values())} on {result.device}")
    for note in result.notes:
        click.echo(note)
    if score and true_slots:
        click.echo(score_table(score, true_slots))
    click.echo(f"Wrote {folder.path}")
