"""One timeline against another of the same video: figures, and where they disagree."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberRelatedField, MemberViewSet, visible
from annotations.comparing import Comparison, Origin, origin
from annotations.models import Timeline
from annotations.timeline.disagreements import Kind, totals
from annotations.timeline.slots import length

KINDS = [kind.value for kind in Kind]
MOST_LISTED = 1000


class ComparisonFilter(serializers.Serializer[Any]):
    truth = MemberRelatedField(
        queryset=Timeline.objects.all(), required=False, help_text="By default, the video's ground truth."
    )
    start = serializers.IntegerField(min_value=0, required=False, help_text="The first frame that counts.")
    end = serializers.IntegerField(min_value=1, required=False, help_text="The first that no longer does.")


class DisagreementFilter(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(KINDS, required=False)
    offset = serializers.IntegerField(min_value=0, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=MOST_LISTED, default=100)


class RatiosSerializer(serializers.Serializer[Any]):
    iou = serializers.FloatField(allow_null=True)
    precision = serializers.FloatField(allow_null=True)
    recall = serializers.FloatField(allow_null=True)


class FiguresSerializer(RatiosSerializer):
    slot_f1 = serializers.FloatField(allow_null=True, help_text="Slots match if their IoU is 0.5 or more.")
    median_edge_error = serializers.FloatField(allow_null=True, help_text="Of matched slots, in frames.")
    true_seconds = serializers.FloatField()
    predicted_seconds = serializers.FloatField()


class CharacterScoreSerializer(FiguresSerializer):
    character = serializers.IntegerField()
    true_frames = serializers.IntegerField()
    predicted_frames = serializers.IntegerField()


class ScoreSerializer(FiguresSerializer):
    """All but `mean_iou` are pooled over characters. A ratio of nothing to nothing is null."""

    mean_iou = serializers.FloatField(allow_null=True)
    characters = CharacterScoreSerializer(many=True)
    counted_frames = serializers.IntegerField(help_text="In the range, done, and not unsure.")
    provisional = serializers.BooleanField(help_text="Nothing is marked done, so the whole video stands in.")
    truth_origin = serializers.ChoiceField(Origin.choices, help_text="Only `blind` is independent.")


class DisagreementSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(KINDS)
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    seconds = serializers.FloatField()
    true = serializers.IntegerField(allow_null=True, help_text="Who is there and was not predicted.")
    predicted = serializers.IntegerField(allow_null=True, help_text="Who was predicted and is not there.")


class KindTotalSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(KINDS)
    count = serializers.IntegerField()
    seconds = serializers.FloatField()


class DisagreementsSerializer(serializers.Serializer[Any]):
    totals = KindTotalSerializer(many=True)
    count = serializers.IntegerField(help_text="Of the kind that was asked for.")
    results = DisagreementSerializer(many=True)


class ComparisonViewSet(MemberViewSet[Timeline]):
    queryset = Timeline.objects.select_related("video")

    @extend_schema(parameters=[ComparisonFilter], responses=ScoreSerializer)
    @action(detail=True)
    def score(self, request: Request, pk: int) -> Response:
        comparison = self._comparison()
        summary, seconds = comparison.score().summary(), comparison.screen_time()
        characters = [
            {"character": pk, **each, "true_seconds": seconds[pk][0], "predicted_seconds": seconds[pk][1]}
            for pk, each in summary["characters"].items()
        ]
        summary |= {
            "characters": characters,
            **{
                name: sum(each[name] for each in characters) for name in ("true_seconds", "predicted_seconds")
            },
            "counted_frames": length(comparison.counted),
            "provisional": comparison.truth.coverage().provisional,
            "truth_origin": origin(comparison.truth, comparison.timeline),
        }
        return Response(ScoreSerializer(summary).data)

    @extend_schema(parameters=[ComparisonFilter, DisagreementFilter], responses=DisagreementsSerializer)
    @action(detail=True)
    def disagreements(self, request: Request, pk: int) -> Response:
        """The longest first."""
        comparison, wanted = self._comparison(), self.parse(DisagreementFilter, request.query_params)
        found = comparison.disagreements()
        listed = [one for one in found if wanted.get("kind", one.kind) == one.kind]
        page = listed[wanted["offset"] : wanted["offset"] + wanted["limit"]]
        answer = {"totals": totals(found), "count": len(listed), "results": page}
        return Response(DisagreementsSerializer(answer).data)

    def _comparison(self) -> Comparison:
        timeline, asked = self.get_object(), self.parse(ComparisonFilter, self.request.query_params)
        truths = visible(timeline.video.timelines.filter(kind=Timeline.Kind.TRUTH), self.request)
        return Comparison(asked.pop("truth", None) or truths.get(), timeline, **asked)
