"""Exports that are videos."""

from contextlib import closing
from functools import cache
from pathlib import Path

from annotations.formats.spreadsheets import csv_bytes
from annotations.media.cutting import Piece, Reel
from annotations.media.probe import VideoFile, probe
from annotations.media.sound import SoundReader
from annotations.models import Timeline
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.rendering.drawn_video import save_video
from tracking.engine.rendering.labels import Label
from tracking.exports.models import Export
from tracking.exports.starting import stem
from tracking.exports.steps import Share, split_progress
from tracking.exports.zips import Packer
from tracking.models import Run
from tracking.run_files import boxes_between
from tracking.wording import count, duration

CLIP_LIST = "clips.csv"


def write_reel(export: Export, target: Path, progress: Share) -> str:
    pieces = _pieces(export, progress)
    Reel.of(pieces).write(target, progress)
    return _summary(pieces)


def write_clips(export: Export, target: Path, progress: Share) -> str:
    pieces, clip = _pieces(export, progress), target.with_name("clip")
    parts = split_progress(progress, [piece.end - piece.start for piece in pieces])
    rows: list[tuple[object, ...]] = [
        ("file", "video", "start_frame", "end_frame", "start_seconds", "end_seconds")
    ]
    with Packer(target, Path(export.name).stem) as packer, closing(SoundReader()) as sound:
        for number, (piece, part) in enumerate(zip(pieces, parts, strict=True), 1):
            video, start, end = piece
            name = f"{number:0{len(str(len(pieces)))}}-{stem(video.name.rsplit('.', 1)[0])}-{start}-{end}.mp4"
            Reel.of([piece]).write(clip, part, sound)
            packer.copy(name, clip)
            rows.append(
                (
                    name,
                    video.name,
                    start,
                    end,
                    *(round(video.clock.time_of(edge), 3) for edge in (start, end)),
                )
            )
        packer.add(CLIP_LIST, csv_bytes(rows))
    return _summary(pieces)


def write_drawn_video(export: Export, target: Path, progress: Share) -> str:
    timeline = Timeline.objects.get(pk=export.job.arguments["timeline"])
    video, lanes = timeline.video, timeline.lanes()
    if timeline.subject_id:
        lanes = {timeline.subject_id: lanes.get(timeline.subject_id, [])}
    labels = {
        each.pk: Label(each.name, each.colour) for each in video.project.characters.filter(pk__in=lanes)
    }
    run = Run.objects.filter(timeline=timeline).first()
    tracks = boxes_between(run, 0, video.frames or 0) if run else BoxTracks()
    save_video(probe(video.original, video.name), lanes, tracks, target, progress, labels)
    return f"{video.name}, with {'boxes, names' if len(tracks) else 'names'} and timeline"


def _pieces(export: Export, progress: Share) -> list[Piece]:
    @cache
    def file_of(pk: int) -> VideoFile:
        progress(0)
        video = export.project.videos.get(pk=pk)
        return probe(video.original, video.name)

    return [Piece(file_of(pk), start, end) for pk, start, end in export.job.arguments["ranges"]]


def _summary(pieces: list[Piece]) -> str:
    seconds = sum(video.clock.time_of(end) - video.clock.time_of(start) for video, start, end in pieces)
    return f"{count(len(pieces), 'clip')}, {duration(seconds)} in all"
