from pathlib import Path

import click

from annotations.bulk import in_bulk
from annotations.errors import UserError
from annotations.formats.table import BY_SUFFIX, FORMATS

PATH = click.Path(path_type=Path)


def _parse_answers(context: click.Context, parameter: click.Parameter, texts: list[str]) -> dict[str, str]:
    if not all("=" in text for text in texts):
        raise click.BadParameter("write it as KEY=VALUE, as in rate=25.")
    return dict(text.split("=", 1) for text in texts)


@click.command()
@click.argument("source", metavar="INPUT", type=PATH)
@click.argument("output", type=PATH)
@click.option("--video", required=True, type=PATH, help="The video that INPUT describes.")
@click.option("--to", type=click.Choice(list(FORMATS)), help="By default, what OUTPUT's suffix says.")
@click.option("--character", metavar="NAME", help="Only this character, by name or CFIV id.")
@click.option(
    "--answer",
    "answers",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_parse_answers,
    help="Settles what INPUT leaves open. The question comes with its key.",
)
@in_bulk()
def convert(
    source: Path, output: Path, video: Path, to: str | None, character: str | None, answers: dict[str, str]
) -> None:
    """Convert a timeline to another format.

    INPUT is a file, a CFIV folder, or a folder that `victer track` wrote. --to cfiv writes OUTPUT/time_slot/.
    """
    from annotations.media.probe import probe
    from tracking import converting
    from victer_web.cli.progress import progress_bar

    target = FORMATS[to] if to else BY_SUFFIX.get(output.suffix.lower())
    if target is None:
        raise UserError(f"{output}: its suffix names no format. Add --to with one of {', '.join(FORMATS)}.")
    if target.name == "csv" and output.suffix.lower() == ".xlsx":
        target = FORMATS["xlsx"]
    converting.check_output(source, output, video, target)
    file = probe(video)
    document, reading = converting.read_input(source, file, answers)
    if character is not None:
        document = converting.only(character, document, source)
    if target.needs_boxes:
        document = converting.with_boxes(document, source)
    if target.needs_cuts and document.cuts is None:
        with progress_bar() as progress:
            document = converting.with_cuts(document, source, file, progress)
    written = converting.write_output(target, document, output)

    slots = sum(len(lane.appearances) for lane in document.lanes)
    click.echo(f"Read {reading.format.label}. Characters: {len(document.lanes):,}. Slots: {slots:,}.")
    for what in reading.skipped:
        click.echo(f"Skipped: {what}")
    if document.coverage and not document.coverage.whole and target.name not in ("json", "shots"):
        click.echo("Left out: what is unsure or not done")
    click.echo(f"Wrote {' and '.join(map(str, written))}")
