"""What a run's recogniser made of the video's faces, and how well it did on the test set."""

from typing import Any

from rest_framework import serializers

from annotations.api.conventions import BoxField
from annotations.api.files import file_url
from tracking.confirmed_faces import confirmed_rows
from tracking.engine.recognition.metrics import Measures, measure
from tracking.engine.recognition.report import STRANGER, THUMBNAIL, UNSURE, RecognitionReport, View
from tracking.models import Run
from tracking.outliers import outliers
from tracking.run_files import SHEET_COLUMNS


class EpochSerializer(serializers.Serializer[Any]):
    """Means over an epoch's steps. What its stage does not compute is null."""

    number = serializers.IntegerField(help_text="From 1, counting on through both stages.")
    stage = serializers.IntegerField(help_text="1 is FixMatch, 2 the triplet loss.")
    loss = serializers.FloatField()
    labelled_loss = serializers.FloatField(allow_null=True)
    unlabelled_loss = serializers.FloatField(allow_null=True)
    pseudo_labelled = serializers.FloatField(allow_null=True, help_text="A share of the unlabelled faces.")


class PlaceSerializer(serializers.Serializer[Any]):
    """A face, by its box in pixels of the video as displayed."""

    frame = serializers.IntegerField(min_value=0)
    box = BoxField()


class FaceSheetSerializer(serializers.Serializer[Any]):
    """One picture with a square tile for each face, in rows of `columns`."""

    url = serializers.CharField()
    columns = serializers.IntegerField()
    tile = serializers.IntegerField()


class FacePointSerializer(serializers.Serializer[Any]):
    x = serializers.FloatField(help_text="On the t-SNE map, from 0 to 1.")
    y = serializers.FloatField()
    distances = serializers.ListField(child=serializers.FloatField(), help_text="To each of `characters`.")
    character = serializers.IntegerField(allow_null=True)
    unsure = serializers.BooleanField(help_text="Too far to be named, and too near to be a stranger.")


class FaceViewSerializer(serializers.Serializer[Any]):
    threshold = serializers.FloatField()
    points = FacePointSerializer(many=True, help_text="One for each of `faces`.")


class RecognitionSerializer(serializers.Serializer[Any]):
    characters = serializers.ListField(child=serializers.IntegerField())
    faces = PlaceSerializer(many=True)
    sheet = FaceSheetSerializer()
    before = FaceViewSerializer()
    after = FaceViewSerializer(allow_null=True, help_text="Null without fine-tuning.")


class ConfirmationSerializer(serializers.Serializer[Any]):
    face = serializers.IntegerField(help_text="An index into the recognition's `faces`.")
    character = serializers.IntegerField(allow_null=True, help_text="Null for a stranger.")


class SeparationSerializer(serializers.Serializer[Any]):
    character = serializers.IntegerField()
    average = serializers.FloatField()
    false_negative_rate = serializers.FloatField()


class ViewMeasuresSerializer(serializers.Serializer[Any]):
    accuracy = serializers.FloatField(allow_null=True, help_text="Null until a character has a test face.")
    separations = SeparationSerializer(many=True, help_text="Empty until the test set has a stranger.")
    outliers = serializers.ListField(child=serializers.IntegerField(), help_text="Indexes into `faces`.")


class MeasuresSerializer(serializers.Serializer[Any]):
    confirmed = ConfirmationSerializer(many=True)
    unmatched = serializers.IntegerField(help_text="Test faces that are not among this run's faces.")
    before = ViewMeasuresSerializer()
    after = ViewMeasuresSerializer(allow_null=True)
    accuracy_by_epoch = serializers.ListField(child=serializers.FloatField(allow_null=True))


def describe_recognition(run: Run, report: RecognitionReport) -> dict[str, Any]:
    def view(seen: View) -> dict[str, Any]:
        numbers = (array.astype(float).round(4).tolist() for array in (seen.positions, seen.distances))
        points = [
            {
                "x": x,
                "y": y,
                "distances": distances,
                "character": None if label in (STRANGER, UNSURE) else label,
                "unsure": label == UNSURE,
            }
            for (x, y), distances, label in zip(*numbers, seen.labels.tolist(), strict=True)
        ]
        return {"threshold": seen.threshold, "points": points}

    places = zip(report.frames.tolist(), report.boxes.astype(float).round(1).tolist(), strict=True)
    url = file_url("run-face-sheet", run, run.video.key.hex[:8])
    return {
        "characters": report.characters.tolist(),
        "faces": [{"frame": frame, "box": box} for frame, box in places],
        "sheet": {"url": url, "columns": SHEET_COLUMNS, "tile": THUMBNAIL},
        "before": view(report.before),
        "after": report.after and view(report.after),
    }


def describe_measures(run: Run, report: RecognitionReport) -> dict[str, Any]:
    confirmed = confirmed_rows(run.video, report)
    measured = measure(report, confirmed)

    def view(seen: View, figures: Measures) -> dict[str, Any]:
        return {
            "accuracy": figures.accuracy,
            "separations": [{"character": pk, **each._asdict()} for pk, each in figures.separations.items()],
            "outliers": outliers(seen, report.characters, confirmed),
        }

    return {
        "confirmed": [
            {"face": row, "character": None if who == STRANGER else who} for row, who in confirmed.items()
        ],
        "unmatched": run.video.test_set.count() - len(confirmed),
        "before": view(report.before, measured.before),
        "after": report.after and measured.after and view(report.after, measured.after),
        "accuracy_by_epoch": measured.accuracy_by_epoch,
    }
