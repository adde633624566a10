"""Writing a dataset in the layout of CFIV."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import numpy as np
from django.db import transaction
from numpy.typing import NDArray
from PIL import Image

from annotations import boxes
from annotations.errors import UserError
from annotations.faces import read_stored_picture
from annotations.formats import cfiv
from annotations.formats import dataset_layout as layout
from annotations.formats.coverage import COVERAGE_FILE, write_coverage
from annotations.media.decode import decode_each
from annotations.media.probe import probe
from annotations.media.repacking import write_as_mp4
from annotations.models import Video
from annotations.turns import at_one_moment
from tracking.exports.card import dataset_card
from tracking.exports.labels import labellings
from tracking.exports.models import Export
from tracking.exports.snapshot import Snapshot, take_snapshot
from tracking.exports.steps import Share, split_progress
from tracking.exports.zips import Packer
from tracking.imports.models import ImportedFile
from tracking.wording import count

# On each side, as a share of the face. The authors' code finds the face in the picture again.
MARGIN = 0.6

_Files = Iterator[tuple[str, bytes]]


def write_dataset(export: Export, target: Path, progress: Share) -> str:
    options = export.job.arguments
    with at_one_moment():
        found = labellings(export.project, options["labels"])
        if not found.keys() >= set(options["videos"]):
            raise UserError("A video or its labels were deleted meanwhile. Export again.")
        snapshots = [take_snapshot(f"vct{place}", found[pk]) for place, pk in enumerate(options["videos"], 1)]
    with transaction.atomic():
        # Its pictures may have been cut from videos that it leaves out.
        sources = {face.video_id for each in snapshots for face in each.faces if face.video_id}
        export.videos.add(*Video.with_binned.filter(pk__in=sources))
    included = [each for each in snapshots if options["with_videos"] and not each.video.missing]
    parts = split_progress(progress, [each.video.duration or 1 for each in snapshots])
    with Packer(target, Path(export.name).stem) as packer:
        for snapshot, part in zip(snapshots, parts, strict=True):
            for files in (_labels, _faces, _test_set):
                for name, content in files(snapshot):
                    part(0)
                    packer.add(f"{snapshot.folder}/{name}", content)
            if snapshot in included:
                _add_video(packer, snapshot, target.with_name("converted"), part)
        splits = {
            split: [each.folder for each in snapshots if each.video.split == split]
            for split in Video.Split.values
        }
        packer.add(layout.SPLITS_FILE, layout.json_bytes(splits))
        packer.add(layout.CARD_FILE, dataset_card(export, snapshots, included).encode())
        packer.add(
            layout.CHECKSUMS_FILE,
            "".join(f"{each}  {name}\n" for name, each in packer.checksums.items()).encode(),
        )
    slots = sum(len(lane) for each in snapshots for lane in each.lanes.values())
    files_note = f"with {count(len(included), 'video file')}" if included else "without video files"
    return f"{count(len(snapshots), 'video')}, {count(slots, 'slot')}, {files_note}"


def _labels(snapshot: Snapshot) -> _Files:
    video, coverage = snapshot.video, snapshot.coverage
    names = {number: character.name for number, character in enumerate(snapshot.cast)}
    yield from cfiv.time_slot_files(snapshot.lanes, snapshot.clock, names).items()
    if partly := write_coverage(coverage) if coverage and not coverage.whole else snapshot.waiting_coverage:
        yield COVERAGE_FILE, partly
    sha256 = video.sha256 or video.stated_sha256
    about = layout.About(
        video.name,
        video.source,
        video.licence,
        sha256,
        video.split,
        snapshot.maker.value,
        snapshot.from_prediction,
    )
    facts = {fact: getattr(video, fact) for fact in ("frames", "duration", "width", "height")}
    yield layout.ABOUT_FILE, layout.json_bytes(about._asdict() | {"labels_note": snapshot.remark} | facts)


def _faces(snapshot: Snapshot) -> _Files:
    for number, character in enumerate(snapshot.cast):
        own = (face for face in snapshot.faces if face.character_id == character.pk)
        for place, face in enumerate(own):
            yield f"{cfiv.FACES}/{number}_{place}.png", _png(read_stored_picture(face), face.box)


def _test_set(snapshot: Snapshot) -> _Files:
    numbers = {character.pk: number for number, character in enumerate(snapshot.cast)}
    counts, places = Counter[int | None](), {}

    def path_for(character: int | None, ending: str, frame: int | None, box: boxes.Box | None) -> str:
        place = counts[character]
        counts[character] += 1
        name = (
            f"{layout.UNSEEN}/{place}_0"
            if character is None
            else f"{layout.TEST}/{numbers[character]}_{place}"
        )
        if frame is not None:
            places[name + ending] = {"frame": frame, "box": box}
        return name + ending

    in_frame = defaultdict(list)
    for face in snapshot.confirmed:
        in_frame[face.frame].append(face)
    if in_frame:
        for frame in decode_each(probe(snapshot.video.original, snapshot.video.name), sorted(in_frame)):
            pixels = frame.rgb()
            for face in in_frame[frame.index]:
                yield path_for(face.character_id, ".png", face.frame, face.box), _png(pixels, face.box)
    for kept in snapshot.test_pictures:
        ending = PurePosixPath(kept.name).suffix.lower()
        content = ImportedFile.objects.get(pk=kept.pk).content
        yield path_for(kept.character_id, ending, kept.frame, kept.box), bytes(content)
    if places:
        yield layout.TEST_PLACES_FILE, layout.json_bytes(places)


def _png(pixels: NDArray[np.uint8], box: boxes.Box | None) -> bytes:
    picture, file = Image.fromarray(pixels), io.BytesIO()
    if box:
        picture = picture.crop(boxes.with_margin(box, MARGIN * max(boxes.sides(box)), *picture.size))
    picture.save(file, "PNG")
    return file.getvalue()


def _add_video(packer: Packer, snapshot: Snapshot, spare: Path, progress: Share) -> None:
    """The authors' code opens only vctN.mp4, so any other kind of file becomes one, frame for frame."""
    video, name = snapshot.video, f"{snapshot.folder}/{snapshot.folder}.mp4"
    with video.original.open("rb") as file:
        head = file.read(12)
    if head[4:8] == b"ftyp" and head[8:] != b"qt  ":
        packer.copy(name, video.original, progress)
    else:
        write_as_mp4(probe(video.original, video.name), spare, progress)
        packer.copy(name, spare)
