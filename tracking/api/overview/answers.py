"""The shapes of the answers, for the schema. Views send plain data, as serializers are slow."""

from typing import Any

from rest_framework import serializers

from annotations.api.comparisons import RatiosSerializer
from annotations.comparing import Origin
from annotations.models import Job, Video
from tracking.overview.digests import KINDS


class NamedRowSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class CastMemberSerializer(NamedRowSerializer):
    colour = serializers.IntegerField()


class NamedVideoSerializer(serializers.Serializer[Any]):
    video = serializers.IntegerField()
    name = serializers.CharField()


class LeftOutSerializer(NamedVideoSerializer):
    reason = serializers.CharField()


class RunsStartedSerializer(serializers.Serializer[Any]):
    started = serializers.ListField(child=serializers.IntegerField(), help_text="The new runs.")
    skipped = LeftOutSerializer(many=True)


class RunJobSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    state = serializers.ChoiceField(Job.State.choices)
    error = serializers.CharField()


class RunScoreSerializer(RatiosSerializer):
    truth_origin = serializers.ChoiceField(Origin.choices, help_text="Only `blind` is independent.")


class BasisOptionSerializer(serializers.Serializer[Any]):
    timeline = serializers.IntegerField()
    name = serializers.CharField()


class VideoProgressSerializer(NamedRowSerializer):
    state = serializers.ChoiceField(Video.State.choices)
    duration = serializers.FloatField(allow_null=True)
    marking = serializers.ChoiceField(("none", "begun", "finished"), help_text="Of its ground truth.")
    counted_seconds = serializers.FloatField(help_text="Done, and not unsure, in its ground truth.")
    runs = serializers.IntegerField(help_text="How many have finished.")
    job = RunJobSerializer(allow_null=True, help_text="Of a run under way, or else of the newest.")
    last_run = NamedRowSerializer(allow_null=True, help_text="The last to finish for the whole cast.")
    score = RunScoreSerializer(allow_null=True, help_text="Of that run, once some ground truth is done.")
    score_hidden = serializers.BooleanField()
    sources = BasisOptionSerializer(many=True, help_text="What its figures can rest on.")
    default_basis = serializers.IntegerField(allow_null=True)
    chosen_basis = serializers.IntegerField(allow_null=True)


class OverviewSerializer(serializers.Serializer[Any]):
    videos = VideoProgressSerializer(many=True)
    characters = CastMemberSerializer(many=True)


class ComparedFigureSerializer(serializers.Serializer[Any]):
    value = serializers.FloatField()
    independent = serializers.BooleanField(help_text="Its ground truth owes nothing to any prediction.")


class ComparedRunSerializer(ComparedFigureSerializer):
    run = serializers.IntegerField()


class ComparedMeanSerializer(ComparedFigureSerializer):
    videos = serializers.IntegerField()


class ComparedSetupSerializer(serializers.Serializer[Any]):
    stride = serializers.IntegerField(allow_null=True)
    method = serializers.CharField()
    settings = serializers.CharField()
    models = serializers.CharField()
    cells = serializers.ListField(
        child=ComparedRunSerializer(allow_null=True), help_text="One for each video."
    )
    mean = ComparedMeanSerializer(allow_null=True)
    common_mean = ComparedMeanSerializer(allow_null=True, help_text="Over the videos that every row has.")


class ComparedVideoSerializer(NamedVideoSerializer):
    finished = serializers.BooleanField(help_text="Otherwise only the done part of its ground truth counts.")


class MethodComparisonSerializer(serializers.Serializer[Any]):
    videos = ComparedVideoSerializer(many=True)
    rows = ComparedSetupSerializer(many=True)
    hidden = serializers.IntegerField(help_text="How many more videos `reveal` would add.")


class VideoBasisSerializer(NamedVideoSerializer):
    duration = serializers.FloatField()
    timeline = serializers.IntegerField()
    kind = serializers.ChoiceField(KINDS)
    run = serializers.IntegerField(allow_null=True, help_text="That of a prediction.")
    rests_on = serializers.CharField()
    counted_seconds = serializers.FloatField(help_text="How much of the video that timeline vouches for.")


class ScopedSerializer(serializers.Serializer[Any]):
    statement = serializers.CharField(help_text="What the figures rest on, to be quoted with them.")
    videos = VideoBasisSerializer(many=True)
    left_out = LeftOutSerializer(many=True)


class CharacterTimeSerializer(CastMemberSerializer):
    seconds = serializers.FloatField(allow_null=True)
    share = serializers.FloatField(allow_null=True, help_text="Of the time in which they were looked for.")
    videos = serializers.IntegerField(help_text="How many they are seen in.")


def _grid(about: str) -> serializers.ListField:
    row = serializers.ListField(child=serializers.FloatField(allow_null=True))
    return serializers.ListField(child=row, help_text=f"{about} Null is unknown, not absent.")


class ScreenTimeSerializer(ScopedSerializer):
    characters = CharacterTimeSerializer(many=True)
    seconds = _grid("A row for each video, a column for each character.")


class TogetherSerializer(ScopedSerializer):
    characters = CharacterTimeSerializer(many=True)
    seconds = _grid("A row and a column for each character.")


class SearchResultSerializer(serializers.Serializer[Any]):
    video = serializers.IntegerField()
    start = serializers.IntegerField()
    end = serializers.IntegerField(help_text="The frame after the last.")
    start_seconds = serializers.FloatField()
    end_seconds = serializers.FloatField()


class SearchResultsSerializer(ScopedSerializer):
    count = serializers.IntegerField()
    seconds = serializers.FloatField(help_text="Of all results, on every page.")
    results = SearchResultSerializer(many=True)
