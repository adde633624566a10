"""The files and folders of `victer convert`. It needs no database."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from annotations.errors import UserError
from annotations.formats import cfiv
from annotations.formats.coverage import COVERAGE_FILE
from annotations.formats.document import Document, VideoFacts, folded
from annotations.formats.reading import Reading, check_size
from annotations.formats.source import AmbiguousError
from annotations.formats.table import FORMATS, Format
from annotations.formats.writing import write, zipped
from annotations.media.decode import decode
from annotations.media.probe import VideoFile
from tracking.engine.arrays import DAMAGE
from tracking.engine.box_tracks import BoxTracks

RUN_FILE, BOXES_FILE, CUTS_FILE = "run.json", "boxes.npz", "cuts.txt"


def check_output(source: Path, output: Path, video: Path, target: Format) -> None:
    read = (source.resolve(), _top(source), _top(source) / cfiv.TIME_SLOTS, video.resolve())
    among_tables = _in_time_slots(output) and _top(output) == _top(source)
    if output.resolve() in read or among_tables:
        raise UserError(f"{output} is what is being read. Choose another OUTPUT.")
    is_run_or_clip = any((output / name).exists() for name in (RUN_FILE, cfiv.FACES))
    if _is_folder(target, output) and is_run_or_clip and any((output / cfiv.TIME_SLOTS).glob("*")):
        raise UserError(
            f"{output / cfiv.TIME_SLOTS}: these time slots would be overwritten. Choose another OUTPUT."
        )
    if output.exists() and output.is_dir() != _is_folder(target, output):
        wanted = "a folder" if _is_folder(target, output) else "a file"
        raise UserError(f"{output}: for {target.label}, OUTPUT must be {wanted}, and this is not.")


def read_input(source: Path, video: VideoFile, answers: Mapping[str, str]) -> tuple[Document, Reading]:
    paths, known = [source], None
    if source.is_dir() or _in_time_slots(source):
        beside = [_top(source) / name for name in (cfiv.NAMES_FILE, COVERAGE_FILE)]
        paths = (cfiv.time_slot_paths(source) if source.is_dir() else paths) + list(
            filter(Path.is_file, beside)
        )
        known = FORMATS["cfiv"]
    elif source.stem.isdecimal() and source.suffix.lower() == ".csv":
        # Its name alone doesn't make its times CFIV's.
        known = FORMATS["csv"]
    check_size(str(source), sum(path.stat().st_size for path in paths))
    facts = VideoFacts(video.name, video.clock, video.width, video.height)
    reading = Reading.of({str(path): path.read_bytes() for path in paths}, facts, answers, known)
    try:
        document = reading.document()
    except AmbiguousError as error:
        raise UserError(error.asking("Add --answer")) from error
    if source.is_dir() and (_top(source) / RUN_FILE).is_file():
        document = replace(document, kind="prediction", from_prediction=True, made_by="model")
    return document, reading


def only(name: str, document: Document, source: Path) -> Document:
    lanes = [lane for lane in document.lanes if folded(name) in (folded(lane.name), str(lane.number))]
    if not lanes:
        raise UserError(
            f"{source} has no {name}, only {', '.join(lane.name for lane in document.lanes[:20])}."
        )
    return replace(document, lanes=lanes[:1])


def with_boxes(document: Document, source: Path) -> Document:
    path = _top(source) / BOXES_FILE
    if not (source.is_dir() and path.is_file()):
        raise UserError(f"{source} holds no boxes. Convert a folder that `victer track` wrote.")
    try:
        return replace(document, boxes=BoxTracks.load(path))
    except (*DAMAGE, TypeError) as error:
        raise UserError(f"{path} is damaged. Run `victer track` again.") from error


def with_cuts(
    document: Document, source: Path, video: VideoFile, progress: Callable[[str, float], None]
) -> Document:
    """Those that the folder lists, or else those that the video shows."""
    frames, listed = video.clock.frames, _top(source) / CUTS_FILE
    if source.is_dir() and listed.is_file():
        words = listed.read_text("utf-8-sig", "replace").split()
        if not all(word.isdecimal() and len(word) < 10 and int(word) < frames for word in words):
            raise UserError(f"{listed} should list the first frame of each shot, from 0 to {frames - 1}.")
        return replace(document, cuts=sorted(set(map(int, words)) - {0}))

    # These load OpenCV.
    from tracking.engine.context.analysis.cuts import mark_cuts
    from tracking.engine.context.analysis.dissolves import mark_dissolves

    cuts = []
    for glance in mark_dissolves(mark_cuts(decode(video))):
        progress("Finding cuts", glance.index / frames)
        if glance.starts_shot:
            cuts.append(glance.index)
    return replace(document, cuts=cuts)


def write_output(target: Format, document: Document, output: Path) -> list[Path]:
    """Returns what it wrote. A format's further files go beside OUTPUT, and start with its name."""
    files = write(target, document)
    if _is_folder(target, output):
        _clear_slots(output)
        paths = {output / name: content for name, content in files.items()}
    elif output.suffix.lower() == ".zip":
        paths = {output: zipped(files)}
    else:
        first, *others = files
        paths = {output: files[first]} | {
            output.with_name(f"{output.stem}-{name}"): files[name] for name in others
        }
    for path, content in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return [output] if output.is_dir() else list(paths)


def _clear_slots(folder: Path) -> None:
    """What is left of an earlier timeline would be read as part of the new one."""
    slots = folder / cfiv.TIME_SLOTS
    tables = [path for path in slots.glob("*") if cfiv.is_table(path.name) and path.stem.isdecimal()]
    extras = [slots / cfiv.EXACT_FRAMES_FILE, folder / COVERAGE_FILE, folder / cfiv.NAMES_FILE]
    for path in tables and tables + extras:
        path.unlink(missing_ok=True)


def _is_folder(target: Format, output: Path) -> bool:
    return target.name == "cfiv" and output.suffix.lower() != ".zip"


def _in_time_slots(source: Path) -> bool:
    is_numbered = cfiv.is_table(source.name) and source.stem.isdecimal()
    return is_numbered and source.resolve().parent.name.lower() == cfiv.TIME_SLOTS


def _top(source: Path) -> Path:
    """The CFIV folder that it is or belongs to; else itself."""
    path = source.resolve().parent if _in_time_slots(source) else source.resolve()
    return path.parent if path.name.lower() == cfiv.TIME_SLOTS else path
