from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberRelatedField, MemberViewSet, signed_in
from annotations.api.contents import SlotSerializer, StretchSerializer
from annotations.api.files import answers_with_file
from annotations.comparing import Origin, compare, origin
from annotations.contents import records
from annotations.errors import UserError
from annotations.exchange import export_cfiv, import_cfiv
from annotations.models import Timeline
from annotations.timeline.changes import Record
from annotations.timeline.slots import length


class TimelineSerializer(serializers.ModelSerializer[Timeline]):
    slots = serializers.SerializerMethodField()
    stretches = serializers.SerializerMethodField()

    class Meta:
        model = Timeline
        fields = ("id", "video", "kind", "version", "subject", "from_prediction", "slots", "stretches")

    @extend_schema_field(SlotSerializer(many=True))
    def get_slots(self, timeline: Timeline) -> list[Record]:
        return records(timeline.slots.all(), "confidence", "evidence")

    @extend_schema_field(StretchSerializer(many=True))
    def get_stretches(self, timeline: Timeline) -> list[Record]:
        return records(timeline.stretches.all())


class ImportSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), min_length=1)
    characters = serializers.JSONField(
        required=False, help_text='JSON from CFIV id to character id, or to null for a new one: {"0": 7}.'
    )

    def validate_files(self, files: list[Any]) -> dict[str, bytes]:
        contents = {}
        for file in files:
            if file.name in contents:
                raise UserError(f"Two of the files are called {file.name}. Import one video's folder.")
            contents[file.name] = file.read()
        return contents

    def validate_characters(self, mapping: Any) -> dict[int, int | None]:
        ids = serializers.DictField(child=serializers.IntegerField(allow_null=True)).run_validation(mapping)
        return {serializers.IntegerField().run_validation(number): pk for number, pk in ids.items()}


class TruthFilter(serializers.Serializer[Any]):
    truth = MemberRelatedField(
        queryset=Timeline.objects.all(), required=False, help_text="By default, the video's ground truth."
    )


class RatiosSerializer(serializers.Serializer[Any]):
    iou = serializers.FloatField(allow_null=True)
    precision = serializers.FloatField(allow_null=True)
    recall = serializers.FloatField(allow_null=True)


class CharacterScoreSerializer(RatiosSerializer):
    character = serializers.IntegerField()
    true_frames = serializers.IntegerField()
    predicted_frames = serializers.IntegerField()


class ScoreSerializer(RatiosSerializer):
    """`iou` is pooled over characters. A ratio of nothing to nothing is null."""

    mean_iou = serializers.FloatField(allow_null=True)
    characters = CharacterScoreSerializer(many=True)
    counted_frames = serializers.IntegerField(help_text="Done, and not unsure, in the ground truth.")
    provisional = serializers.BooleanField(help_text="Nothing is marked done, so the whole video stands in.")
    truth_origin = serializers.ChoiceField(Origin.choices, help_text="Only `blind` is independent.")


class TimelineViewSet(mixins.RetrieveModelMixin, MemberViewSet[Timeline]):
    queryset = Timeline.objects.select_related("video__project")
    serializer_class = TimelineSerializer

    @extend_schema(request=ImportSerializer)
    @action(detail=True, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def import_files(self, request: Request, pk: int) -> Response:
        """Replaces lanes with the tables of a CFIV time_slot folder: all of them, or none."""
        timeline = self.get_object()
        form = self.parse(ImportSerializer, request.data)
        import_cfiv(timeline, signed_in(request), form["files"], form.get("characters", {}))
        return self.retrieve(request)

    @answers_with_file("application/zip")
    @action(detail=True)
    def export(self, request: Request, pk: int) -> HttpResponse:
        """The timeline as a zipped CFIV folder, without what is unsure or not done."""
        timeline = self.get_object()
        stem = slugify(timeline.video.name.rsplit(".", 1)[0], allow_unicode=True) or "video"
        response = HttpResponse(export_cfiv(timeline), content_type="application/zip")
        response["Content-Disposition"] = str(content_disposition_header(True, f"{stem}-{timeline.kind}.zip"))
        return response

    @extend_schema(parameters=[TruthFilter], responses=ScoreSerializer)
    @action(detail=True)
    def score(self, request: Request, pk: int) -> Response:
        timeline = self.get_object()
        truth = self.parse(TruthFilter, request.query_params).get("truth") or timeline.video.truth
        assert truth, "A video has its ground truth before it has any other timeline."
        summary, coverage = compare(truth, timeline).summary(), truth.coverage()
        summary |= {
            "characters": [{"character": pk, **each} for pk, each in summary["characters"].items()],
            "counted_frames": length(coverage.counted),
            "provisional": coverage.provisional,
            "truth_origin": origin(truth, timeline),
        }
        return Response(ScoreSerializer(summary).data)
