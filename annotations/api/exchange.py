"""The table of formats, and a timeline to and from any of them."""

from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotations.api.access import MemberRelatedField, MemberViewSet, signed_in
from annotations.api.timelines import TimelineSerializer
from annotations.bulk import in_bulk
from annotations.cast import check_same_project
from annotations.errors import UserError
from annotations.exchange import document_of, video_facts
from annotations.formats.document import Document
from annotations.formats.own_json import SCHEMA
from annotations.formats.reading import Reading
from annotations.formats.source import AmbiguousError
from annotations.formats.table import BY_SUFFIX, FORMATS, Format
from annotations.formats.writing import as_download
from annotations.importing import SKIP, import_document, key_of, propose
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


class FilesSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        min_length=1,
        help_text="One file of any format that is read, or the files of a CFIV folder.",
    )
    answers = serializers.JSONField(required=False, help_text='JSON, by a question\'s key: {"rate": "25"}.')

    def validate_files(self, files: list[Any]) -> dict[str, bytes]:
        contents = {}
        for file in files:
            if file.name in contents:
                raise UserError(f"Two of the files are called {file.name}. Import one video's folder.")
            contents[file.name] = file.read()
        return contents

    def validate_answers(self, answers: Any) -> dict[str, str]:
        texts = serializers.DictField(child=serializers.CharField(allow_blank=True))
        return dict(texts.run_validation(answers))


class ImportSerializer(FilesSerializer):
    characters = serializers.JSONField(
        required=False,
        help_text='JSON from a lane\'s key to a character\'s id, null for a new one, or "skip": {"0": 7}.',
    )
    done = serializers.BooleanField(
        required=False,
        allow_null=True,
        help_text="False if the file covers only part of the video, which is then not marked as done.",
    )
    made_by = serializers.ChoiceField(
        Timeline.MadeBy.choices, default=Timeline.MadeBy.UNSTATED, help_text="If the file doesn't say."
    )

    def validate_characters(self, mapping: Any) -> dict[str, Any]:
        as_id = serializers.IntegerField(allow_null=True).run_validation
        choices = serializers.DictField().run_validation(mapping)
        return {key: SKIP if choice == SKIP else as_id(choice) for key, choice in choices.items()}


class ImportChoiceSerializer(serializers.Serializer[Any]):
    answer = serializers.CharField()
    text = serializers.CharField()


class ImportQuestionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    text = serializers.CharField()
    choices = ImportChoiceSerializer(many=True)
    open_ended = serializers.BooleanField(help_text="The choices are only suggestions.")


class FoundLaneSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="The CFIV id, or else the name.")
    name = serializers.CharField()
    table = serializers.CharField(allow_null=True, help_text="Its file in a CFIV folder.")
    segments = serializers.IntegerField(help_text="As the file has them.")
    slots = serializers.IntegerField(help_text="Once those that overlap are merged.")
    seconds = serializers.FloatField()
    character = serializers.IntegerField(allow_null=True, help_text="Whose lane it fills. Null adds one.")
    by_place = serializers.BooleanField(help_text="`character` is a guess, from its number alone.")


class ImportPreviewSerializer(serializers.Serializer[Any]):
    """`lanes` is empty while the last of the questions has no answer."""

    format = FormatSerializer()
    questions = ImportQuestionSerializer(many=True)
    lanes = FoundLaneSerializer(many=True)
    skipped = serializers.ListField(child=serializers.CharField(), help_text="What, why and how many.")
    states_coverage = serializers.BooleanField(help_text="The file says which stretches are done.")
    states_maker = serializers.BooleanField(help_text="The file says who made its slots.")
    from_prediction = serializers.BooleanField(help_text="The file says that a model had a part in it.")


class ExportFilter(serializers.Serializer[Any]):
    to = serializers.ChoiceField(
        [name for name, each in FORMATS.items() if not each.needs_boxes], default="cfiv"
    )
    character = MemberRelatedField(
        queryset=Character.objects.all(), required=False, help_text="Only this one."
    )


class ExchangeViewSet(MemberViewSet[Timeline]):
    queryset = Timeline.objects.select_related("video__project")
    annotators_may = ("preview", "import_files")

    @extend_schema(request=FilesSerializer, responses=ImportPreviewSerializer)
    @action(detail=True, methods=["post"], url_path="import/preview", parser_classes=[MultiPartParser])
    @in_bulk()
    def preview(self, request: Request, pk: int) -> Response:
        """What an import of these files would do, and what it must be told. Changes nothing."""
        video = self.get_object().video
        form = self.parse(FilesSerializer, request.data)
        reading = Reading.of(form["files"], video_facts(video), form.get("answers"))
        document = Document(reading.source.video, [])
        with suppress(AmbiguousError):
            document = reading.document()
        proposed, edges = propose(video, document.lanes), document.video.clock.edges
        lanes = [
            {
                "key": key_of(lane),
                "name": lane.name,
                "table": None if lane.number is None else f"{lane.number}.csv",
                "segments": reading.source.found.get(lane.name, len(lane.appearances)),
                "slots": len(lane.appearances),
                "seconds": sum(edges[each.end] - edges[each.start] for each in lane.appearances),
                **proposed[key_of(lane)]._asdict(),
            }
            for lane in document.lanes
        ]
        questions = [
            each._asdict()
            | {"choices": [{"answer": key, "text": text} for key, text in each.choices.items()]}
            for each in reading.source.questions
        ]
        preview = {
            "format": reading.format,
            "questions": questions,
            "lanes": lanes,
            "skipped": reading.skipped,
            "states_coverage": document.coverage is not None,
            "states_maker": document.stated_maker is not None,
            "from_prediction": document.from_prediction,
        }
        return Response(ImportPreviewSerializer(preview).data)

    @extend_schema(request=ImportSerializer, responses=TimelineSerializer)
    @action(detail=True, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    @in_bulk()
    def import_files(self, request: Request, pk: int) -> Response:
        """Replaces the lanes that the files hold, as one edit: all of them, or none."""
        timeline = self.get_object()
        form = self.parse(ImportSerializer, request.data)
        document = Reading.of(form["files"], video_facts(timeline.video), form.get("answers")).document()
        done = form.get("done") is not False
        import_document(timeline, signed_in(request), document, form.get("characters"), done, form["made_by"])
        return Response(TimelineSerializer(timeline, context=self.get_serializer_context()).data)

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
