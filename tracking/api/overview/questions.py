"""What can be asked about a project."""

from typing import Any

from rest_framework import serializers

from annotations.api.access import MemberRelatedField
from annotations.models import Character, Timeline, Video
from tracking.api.options import RealField
from tracking.api.runs import RunSerializer
from tracking.models import Run
from tracking.overview.comparison import MEASURES
from tracking.overview.digests import KINDS

MAX_SEARCHED = 100
RESULTS_PER_PAGE = 500


class RevealFilter(serializers.Serializer[Any]):
    reveal = serializers.BooleanField(
        default=False,
        help_text="Show the scores that would spoil blind marking, as the workspace does on request.",
    )


class ComparisonFilter(RevealFilter):
    measure = serializers.ChoiceField(MEASURES, default="iou")


class ScopeFilter(serializers.Serializer[Any]):
    video = MemberRelatedField(queryset=Video.objects.all(), required=False, help_text="Only this video.")
    rests_on = serializers.ChoiceField(
        KINDS, required=False, help_text="Only this kind of timeline, in every video."
    )


def _characters(**kwargs: Any) -> serializers.ListField:
    child = MemberRelatedField(queryset=Character.objects.all())
    return serializers.ListField(child=child, max_length=MAX_SEARCHED, **kwargs)


class SearchFilter(ScopeFilter):
    present = _characters(min_length=1, help_text="All of these are on screen.")
    absent = _characters(required=False, help_text="None of these is.")
    shortest = RealField(default=0, min_value=0, help_text="Results of fewer seconds are dropped.")


class SearchPageFilter(SearchFilter):
    page = serializers.IntegerField(default=1, min_value=1, help_text=f"Of {RESULTS_PER_PAGE} results.")


class ChosenBasisSerializer(serializers.Serializer[Any]):
    timeline = MemberRelatedField(
        queryset=Timeline.objects.all(), allow_null=True, help_text="Null goes back to the default."
    )


class RunOnAllSerializer(RunSerializer):
    """A run's method and settings."""

    again = serializers.BooleanField(default=False, help_text="Also videos that have had these settings.")

    class Meta:
        model = Run
        fields = ("method", "again")
