from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberRelatedField, MemberViewSet, signed_in
from annotations.api.files import answers_with_file
from annotations.editing import apply_edit
from annotations.errors import UserError
from annotations.exchange import export_cfiv, import_cfiv
from annotations.models import Timeline, TimelineSlot
from annotations.timeline.metrics import score


class SlotSerializer(serializers.Serializer[TimelineSlot]):
    """Frames `start` up to but not including `end`, counted from 0."""

    id = serializers.UUIDField(source="key")
    character = serializers.IntegerField(source="character_id")
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    confidence = serializers.FloatField(read_only=True, allow_null=True)
    evidence = serializers.CharField(read_only=True, allow_null=True)


class TimelineSerializer(serializers.ModelSerializer[Timeline]):
    slots = SlotSerializer(many=True)

    class Meta:
        model = Timeline
        fields = ("id", "video", "kind", "version", "slots")


class EditSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="Made by the sender. An edit that is sent twice is applied once.")
    base_version = serializers.IntegerField(min_value=0)
    put = SlotSerializer(many=True, required=False)
    delete = serializers.ListField(child=serializers.UUIDField(), required=False)


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()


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


class TimelineViewSet(mixins.RetrieveModelMixin, MemberViewSet[Timeline]):
    queryset = Timeline.objects.select_related("video__project")
    serializer_class = TimelineSerializer

    @extend_schema(request=EditSerializer, responses=VersionSerializer)
    @action(detail=True, methods=["post"])
    def edits(self, request: Request, pk: int) -> Response:
        """Saves one edit. 409 if a lane that it touches was changed after `base_version`."""
        timeline = self.get_object()
        edit = self.parse(EditSerializer, request.data)
        put = [TimelineSlot(**slot) for slot in edit.get("put", [])]
        author, delete = signed_in(request), edit.get("delete", [])
        return Response(
            {"version": apply_edit(timeline, author, edit["id"], edit["base_version"], put, delete)}
        )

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
        """The timeline as a zipped CFIV folder."""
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
        if truth is None or truth.video_id != timeline.video_id:
            raise UserError("Only timelines of the same video can be compared.")
        summary = score(truth.lanes(), timeline.lanes()).summary()
        characters = [{"character": pk, **each} for pk, each in summary["characters"].items()]
        return Response(ScoreSerializer(summary | {"characters": characters}).data)
