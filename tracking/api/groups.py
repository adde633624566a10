from collections.abc import Sequence
from typing import Any

from django.db.models import Q, Sum
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberRelatedField, MemberViewSet
from annotations.api.files import answers_with_file, file_url, send_file
from annotations.models import Character, Video
from tracking.discovery.models import Appearance, FaceGroup
from tracking.discovery.naming import name_group, unname_group
from tracking.discovery.regrouping import drop_faces, ignore_group, move_faces, split_group
from tracking.discovery.suggestions import suggestions

# SQLite takes 32,766 values in one query.
MAX_FACES = 30_000


class GroupFilter(serializers.Serializer[Any]):
    video = MemberRelatedField(source="discovery__video", queryset=Video.objects.all())


class AppearanceSerializer(serializers.ModelSerializer[Appearance]):
    origin = serializers.IntegerField(source="origin_id", help_text="The group that it was proposed in.")
    face = serializers.IntegerField(source="face_id", allow_null=True, help_text="The picture made from it.")
    portrait_url = serializers.SerializerMethodField()

    class Meta:
        model = Appearance
        fields = ("id", "frame", "dropped", "origin", "face", "portrait_url")

    def get_portrait_url(self, row: Appearance) -> str:
        return file_url("appearance-portrait", row, self.context["version"])


class FaceGroupSerializer(serializers.ModelSerializer[FaceGroup]):
    seconds = serializers.FloatField(help_text="Time on screen, roughly.")
    suggestion = serializers.SerializerMethodField(
        help_text="The character that an unnamed group looks like."
    )
    faces = AppearanceSerializer(source="appearances", many=True, help_text="Clearest first.")

    class Meta:
        model = FaceGroup
        fields = ("id", "seconds", "character", "suggestion", "ignored", "faces")

    def get_suggestion(self, group: FaceGroup) -> int | None:
        suggested: dict[int, int | None] = self.context["suggestions"]
        return suggested.get(group.pk)


class GroupChangeSerializer(serializers.Serializer[Any]):
    """Exactly one of these."""

    name = serializers.CharField(required=False, help_text="A character's, or one for a new character.")
    character = MemberRelatedField(
        queryset=Character.objects.all(), required=False, allow_null=True, help_text="Null takes a name back."
    )
    ignored = serializers.BooleanField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError("Give one of name, character and ignored.")
        return attrs


class GroupFacesSerializer(serializers.Serializer[Any]):
    faces = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**53), min_length=1, max_length=MAX_FACES
    )


class DropFacesSerializer(GroupFacesSerializer):
    dropped = serializers.BooleanField(default=True, help_text="False restores them.")


class FaceGroupViewSet(MemberViewSet[FaceGroup]):
    queryset = FaceGroup.objects.annotate(
        seconds=Sum("appearances__seconds", filter=Q(appearances__dropped=False), default=0)
    ).order_by("-seconds", "pk")
    serializer_class = FaceGroupSerializer
    list_filter = GroupFilter
    annotators_may = ("partial_update", "take", "split", "drop")

    @extend_schema(parameters=[GroupFilter])
    def list(self, request: Request) -> Response:
        """The groups that have faces, longest on screen first."""
        filled = self.get_queryset().filter(pk__in=Appearance.objects.values("group"))
        page = self.paginate_queryset(self.filter_queryset(filled).prefetch_related("appearances"))
        return self.get_paginated_response(_described(page) if page else [])

    @extend_schema(request=GroupChangeSerializer)
    def partial_update(self, request: Request, pk: int) -> Response:
        """Names or ignores the group, or takes that back."""
        group, change = self.get_object(), self.parse(GroupChangeSerializer, request.data)
        if "ignored" in change:
            ignore_group(group, change["ignored"])
        elif who := change.get("name") or change["character"]:
            name_group(group, who)
        else:
            unname_group(group)
        return self._answer(pk)

    @extend_schema(request=GroupFacesSerializer)
    @action(detail=True, methods=["post"])
    def take(self, request: Request, pk: int) -> Response:
        """Moves faces here from the video's other groups. To merge a group into this one, take them all."""
        move_faces(self.get_object(), **self.parse(GroupFacesSerializer, request.data))
        return self._answer(pk)

    @extend_schema(request=GroupFacesSerializer)
    @action(detail=True, methods=["post"])
    def split(self, request: Request, pk: int) -> Response:
        """Moves faces to a new group, and answers with that."""
        return self._answer(
            split_group(self.get_object(), **self.parse(GroupFacesSerializer, request.data)).pk
        )

    @extend_schema(request=DropFacesSerializer)
    @action(detail=True, methods=["post"])
    def drop(self, request: Request, pk: int) -> Response:
        """Marks faces as not this person's."""
        drop_faces(self.get_object(), **self.parse(DropFacesSerializer, request.data))
        return self._answer(pk)

    def _answer(self, pk: int) -> Response:
        return Response(_described([self.get_queryset().get(pk=pk)])[0])


def _described(groups: Sequence[FaceGroup]) -> Any:
    """`groups` are all of one video."""
    discovery = groups[0].discovery
    context = {"suggestions": suggestions(discovery, groups), "version": discovery.video.key.hex[:8]}
    return FaceGroupSerializer(groups, many=True, context=context).data


class AppearanceViewSet(MemberViewSet[Appearance]):
    queryset = Appearance.objects.select_related("group__discovery__video")

    @answers_with_file("image/jpeg")
    @action(detail=True)
    def portrait(self, request: Request, pk: int) -> HttpResponse:
        row = self.get_object()
        return send_file(row.portrait_in(row.group.discovery.folder), "image/jpeg")
