"""A run's boxes, a stretch at a time."""

from itertools import groupby
from math import isnan
from typing import Any

from rest_framework import serializers

from annotations.api.conventions import BoxField
from tracking.engine.box_tracks import NOBODY, BoxTracks

MAX_FRAMES = 2000


class FrameRangeSerializer(serializers.Serializer[Any]):
    start = serializers.IntegerField(min_value=0, max_value=2**31)
    end = serializers.IntegerField(help_text=f"Not included. At most {MAX_FRAMES} after `start`.")

    def validate(self, frames: dict[str, int]) -> dict[str, int]:
        if not 0 < frames["end"] - frames["start"] <= MAX_FRAMES:
            raise serializers.ValidationError(f"Ask for 1 to {MAX_FRAMES} frames at a time.")
        return frames


class BoxSampleSerializer(serializers.Serializer[Any]):
    """Boxes are in shares of the picture's width and height."""

    frame = serializers.IntegerField()
    face = BoxField(allow_null=True)
    body = BoxField(allow_null=True)


class BoxTrackSerializer(serializers.Serializer[Any]):
    """One person, whose boxes move evenly from each sample to the next."""

    id = serializers.IntegerField()
    character = serializers.IntegerField(allow_null=True)
    samples = BoxSampleSerializer(many=True)


def describe_tracks(rows: BoxTracks) -> list[dict[str, Any]]:
    """As BoxTrackSerializer has them, which is too slow for so many numbers."""
    faces, bodies = (
        [None if isnan(box[0]) else box for box in column.astype(float).round(4).tolist()]
        for column in (rows.face, rows.body)
    )
    table = zip(rows.track.tolist(), rows.character.tolist(), rows.frame.tolist(), faces, bodies, strict=True)
    return [
        {
            "id": track,
            "character": None if character == NOBODY else character,
            "samples": [{"frame": frame, "face": face, "body": body} for *_, frame, face, body in samples],
        }
        for (track, character), samples in groupby(table, lambda row: row[:2])
    ]
