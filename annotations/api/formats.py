"""The table of formats, and a timeline as a file in any of them."""

from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotations.api.access import MemberRelatedField, MemberViewSet
from annotations.bulk import in_bulk
from annotations.cast import check_same_project
from annotations.exchange import document_of
from annotations.formats.document import Document
from annotations.formats.own_json import SCHEMA
from annotations.formats.table import BY_SUFFIX, FORMATS, Format
from annotations.formats.writing import as_download
from annotations.models import Character, Timeline

ZIP, OTHER_FILE = "application/zip", "application/octet-stream"


class FormatSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField(source="label")
    about = serializers.CharField()
    suffix = serializers.CharField()
    reads = serializers.BooleanField(help_text="It can be imported too.")
    is_cut = serializers.BooleanField(help_text="It lays a character's scenes end to end.")
    needs_boxes = serializers.BooleanField(help_text="It comes from a run, at /api/runs/{id}/mot/.")
    needs_cuts = serializers.BooleanField(help_text="It waits for the video's cuts to be found.")


class FormatsView(APIView):
    @extend_schema(responses=FormatSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(FormatSerializer(FORMATS.values(), many=True).data)


class TimelineSchemaView(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """The JSON Schema of the `json` format."""
        return Response(SCHEMA)


class ExportFilter(serializers.Serializer[Any]):
    to = serializers.ChoiceField(
        [name for name, each in FORMATS.items() if not each.needs_boxes], default="cfiv"
    )
    character = MemberRelatedField(
        queryset=Character.objects.all(), required=False, help_text="Only this one."
    )


class TimelineExportViewSet(MemberViewSet[Timeline]):
    queryset = Timeline.objects.select_related("video__project")

    @extend_schema(
        parameters=[ExportFilter], responses={(200, each): OpenApiTypes.BINARY for each in (ZIP, OTHER_FILE)}
    )
    @action(detail=True)
    @in_bulk()
    def export(self, request: Request, pk: int) -> HttpResponse:
        """The timeline as a file. All formats but `json` leave out what is unsure or not done."""
        timeline = self.get_object()
        wanted = self.parse(ExportFilter, request.query_params)
        if character := wanted.get("character"):
            check_same_project(character, timeline.video)
        title = character.name if character else timeline.kind
        return download(FORMATS[wanted["to"]], document_of(timeline, character), title)


def download(format: Format, document: Document, title: str) -> HttpResponse:
    parts = (document.video.stem, title, "" if format is BY_SUFFIX[format.suffix] else format.name)
    stem = "-".join(filter(None, (slugify(part, allow_unicode=True) for part in parts))) or "video"
    response = HttpResponse(
        as_download(format, document), content_type=ZIP if format.suffix == ".zip" else OTHER_FILE
    )
    response["Content-Disposition"] = str(content_disposition_header(True, stem + format.suffix))
    return response
