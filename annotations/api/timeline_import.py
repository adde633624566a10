"""Files of any format into a timeline, and the preview of that."""

from contextlib import suppress
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberViewSet, signed_in
from annotations.api.formats import FormatSerializer
from annotations.api.timelines import TimelineSerializer
from annotations.bulk import in_bulk
from annotations.errors import UserError
from annotations.exchange import video_facts
from annotations.formats.document import Document
from annotations.formats.reading import Reading
from annotations.formats.source import AmbiguousError
from annotations.importing import SKIP, import_document, key_of, propose
from annotations.models import Timeline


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


class TimelineImportViewSet(MemberViewSet[Timeline]):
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
