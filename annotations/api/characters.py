from functools import cached_property
from typing import Any

from django.core.exceptions import TooManyFilesSent
from django.db import transaction
from django.db.models import Aggregate, JSONField, Prefetch
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ModelViewSet

from annotations.api.access import MemberRelatedField, MemberViewSet, signed_in
from annotations.api.faces import FaceSerializer, portrait_url
from annotations.api.picture_import import ImportedPicturesSerializer, PictureImportSerializer
from annotations.api.videos import ProjectFilter
from annotations.cast import add_character, check_name, join_cast, leave_cast
from annotations.character_keys import set_key
from annotations.errors import UserError
from annotations.models import Character, Face, Project, Video
from annotations.picture_import import TOO_MANY_PICTURES, import_pictures
from annotations.refusals import TooLargeError
from annotations.retiring import belongings, delete_character, merge_characters


class _ListOf(Aggregate):
    function, output_field = "JSON_GROUP_ARRAY", JSONField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, function="JSONB_AGG")


class CastFilter(ProjectFilter):
    video = MemberRelatedField(source="videos", queryset=Video.objects.all(), required=False)


class CastVideoSerializer(serializers.Serializer[Any]):
    video = MemberRelatedField(queryset=Video.objects.all())


class MergeSerializer(serializers.Serializer[Any]):
    into = MemberRelatedField(queryset=Character.objects.all())


class BelongingsSerializer(serializers.Serializer[Any]):
    faces = serializers.IntegerField()
    slots = serializers.IntegerField(help_text="Those that people made or imported.")
    predicted_slots = serializers.IntegerField()
    videos = serializers.IntegerField(help_text="How many videos hold those slots.")


class CharacterSerializer(serializers.ModelSerializer[Character]):
    project = MemberRelatedField(queryset=Project.objects.all())
    video = MemberRelatedField(
        queryset=Video.objects.all(),
        write_only=True,
        required=False,
        help_text="The video whose cast they join. Without it, a new character is a regular of every video.",
    )
    colour = serializers.IntegerField(min_value=0, max_value=32767, required=False)
    portrait = MemberRelatedField(
        queryset=Face.objects.all(), required=False, allow_null=True, help_text="Null means the first face."
    )
    portrait_url = serializers.SerializerMethodField()
    videos = serializers.SerializerMethodField()
    faces = FaceSerializer(many=True, read_only=True)

    class Meta:
        model = Character
        fields = (
            *("id", "project", "name", "colour", "key", "portrait", "portrait_url"),
            *("regular", "video", "videos", "faces"),
        )
        validators = ()

    def get_portrait_url(self, character: Character) -> str | None:
        face = character.shown_face
        return portrait_url(face) if face else None

    def get_videos(self, character: Character) -> list[int]:
        return sorted(self._castings.get(character.pk, ()))

    @cached_property
    def _castings(self) -> dict[int, list[int]]:
        """For all that are listed. A series has 50,000, which is too many to fetch as rows."""
        listed: Any = self.parent.instance if self.parent else [self.instance]
        castings = Character.videos.through.objects.filter(character__in=listed)
        castings = castings.exclude(video__in=Video.with_binned.exclude(binned_at=None))
        return dict(castings.values_list("character").annotate(videos=_ListOf("video")))

    @transaction.atomic
    def create(self, validated_data: dict[str, Any]) -> Character:
        first = {field: validated_data.pop(field, None) for field in ("project", "name", "colour", "video")}
        return self.update(add_character(**first), validated_data)

    @transaction.atomic
    def update(self, instance: Character, validated_data: dict[str, Any]) -> Character:
        instance.refresh_from_db()
        if validated_data.get("project", instance.project) != instance.project:
            raise UserError(f"{instance.name} can't move to another project.")
        check_name(instance.project, validated_data.get("name", instance.name), renaming=instance)
        if (face := validated_data.get("portrait")) and not (face.character == instance and face.box):
            raise UserError(f"The portrait must be one of the faces of {instance.name}.")
        if "video" in validated_data:
            join_cast(instance, validated_data.pop("video"))
        if "key" in validated_data:
            set_key(instance, validated_data.pop("key"))
        return super().update(instance, validated_data)


@extend_schema_view(list=extend_schema(parameters=[CastFilter]))
class CharacterViewSet(MemberViewSet[Character], ModelViewSet[Character]):
    queryset = Character.objects.prefetch_related(
        Prefetch("faces", Face.objects.select_related("job").defer("embedding"))
    )
    serializer_class = CharacterSerializer
    list_filter = CastFilter
    annotators_may = ("create", "partial_update", "join", "leave", "import_pictures")
    reviewers_may = ("belongings", "merge", "destroy")

    @extend_schema(request=CastVideoSerializer)
    @action(detail=True, methods=["post"])
    def join(self, request: Request, pk: int) -> Response:
        """Adds the character to a video's cast."""
        join_cast(self.get_object(), **self.parse(CastVideoSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(request=CastVideoSerializer)
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, pk: int) -> Response:
        """Takes the character out of a video's cast, unless they have slots there."""
        leave_cast(self.get_object(), **self.parse(CastVideoSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(responses=BelongingsSerializer)
    @action(detail=True)
    def belongings(self, request: Request, pk: int) -> Response:
        """What merging the character would move, and deleting them would remove."""
        return Response(BelongingsSerializer(belongings(self.get_object())).data)

    @extend_schema(request=MergeSerializer)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, pk: int) -> Response:
        """Gives all that the character has to another, and deletes them. Answers with the other."""
        old, new = self.get_object(), self.parse(MergeSerializer, request.data)["into"]
        merge_characters(old, new, signed_in(request))
        return Response(self.get_serializer(self.get_queryset().get(pk=new.pk)).data)

    @extend_schema(request=PictureImportSerializer, responses=ImportedPicturesSerializer)
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def import_pictures(self, request: Request) -> Response:
        """Adds the pictures in a folder or zip, and the characters that they name."""
        fields = self.parse(PictureImportSerializer, request.data)
        characters, skipped = import_pictures(**fields, language=request.headers.get("Accept-Language", ""))
        return Response(ImportedPicturesSerializer({"characters": characters, "skipped": skipped}).data)

    def handle_exception(self, exc: Exception) -> Response:
        # Django counts a form's files before any action sees them.
        too_many = isinstance(exc, TooManyFilesSent)
        return super().handle_exception(TooLargeError(TOO_MANY_PICTURES) if too_many else exc)

    def perform_destroy(self, instance: Character) -> None:
        delete_character(instance, signed_in(self.request))
