"""Changing a timeline, and its history."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberRelatedField, MemberViewSet, signed_in
from annotations.api.contents import ContentsSerializer, MarkedSlotSerializer, StretchSerializer
from annotations.api.conventions import Pagination
from annotations.comparing import start_from
from annotations.editing import Draft, apply_edit
from annotations.history import change_between, replaying, restore
from annotations.models import Edit, Stretch, Timeline, TimelineSlot
from annotations.models.timelines import MAX_LABEL_LENGTH
from annotations.timeline.changes import Change, changed_edges
from annotations.turns import keeping_to


class ReplaySerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=1)
    backwards = serializers.BooleanField()


class EditSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(
        source="key", help_text="Made by the sender. An edit that is sent twice is applied once."
    )
    base_version = serializers.IntegerField(min_value=0)
    put = MarkedSlotSerializer(many=True, required=False)
    stretches = StretchSerializer(many=True, required=False)
    delete = serializers.ListField(
        child=serializers.UUIDField(), required=False, help_text="Ids of slots and stretches."
    )
    add_cuts = serializers.ListField(child=serializers.IntegerField(), required=False)
    remove_cuts = serializers.ListField(child=serializers.IntegerField(), required=False)
    give_answers = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**31 - 1),
        required=False,
        help_text="Numbers of a correction's answers that stand again.",
    )
    withdraw_answers = serializers.ListField(child=serializers.IntegerField(), required=False)
    blind = serializers.BooleanField(required=False, help_text="False if a prediction was in sight.")
    replay = ReplaySerializer(
        required=False,
        help_text="Undoes or redoes a saved edit of any size, in place of listing the changes.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "replay" in attrs and attrs.keys() - {"replay", "key", "base_version", "blind", "label"}:
            raise serializers.ValidationError("An edit either lists its changes or replays another edit.")
        return attrs

    def get_fields(self) -> dict[str, Any]:
        # Not declared as an attribute, because a serializer has a `label` of its own.
        label = serializers.CharField(
            required=False, max_length=MAX_LABEL_LENGTH, help_text="For the history."
        )
        return super().get_fields() | {"label": label}


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=0)


class StartFromSerializer(serializers.Serializer[Any]):
    prediction = MemberRelatedField(queryset=Timeline.objects.all())


class VersionsFilter(serializers.Serializer[Any]):
    since = serializers.IntegerField(min_value=0)
    until = serializers.IntegerField(min_value=0, required=False, help_text="By default, the latest.")


class ChangeSerializer(VersionSerializer):
    """Replacing `before` with `after` leads to `version`."""

    from_prediction = serializers.BooleanField()
    before = ContentsSerializer()
    after = ContentsSerializer()


class PastEditSerializer(serializers.ModelSerializer[Edit]):
    """`start` and `end` enclose the frames that the edit changed."""

    author = serializers.CharField(source="author.username", allow_null=True)
    characters = serializers.SerializerMethodField()
    start = serializers.SerializerMethodField()
    end = serializers.SerializerMethodField()

    class Meta:
        model = Edit
        fields = ("version", "label", "author", "created_at", "blind", "characters", "start", "end")

    def get_characters(self, edit: Edit) -> list[int]:
        return sorted({slot["character"] for slot in edit.before["slots"] + edit.after["slots"]})

    def get_start(self, edit: Edit) -> int | None:
        return min(changed_edges(Change(edit.before, edit.after)), default=None)

    def get_end(self, edit: Edit) -> int | None:
        return max(changed_edges(Change(edit.before, edit.after)), default=None)


class EditViewSet(MemberViewSet[Timeline]):
    queryset = Timeline.objects.select_related("video")
    annotators_may = ("edits", "restore", "start_from")

    @extend_schema(request=EditSerializer, responses=VersionSerializer)
    @action(detail=True, methods=["post"])
    def edits(self, request: Request, pk: int) -> Response:
        """Saves one edit. 409 if a lane that it touches was changed after `base_version`."""
        timeline = self.get_object()
        edit = self.parse(EditSerializer, request.data)
        edit["put"] = [TimelineSlot(**slot) for slot in edit.get("put", [])]
        edit["stretches"] = [Stretch(**stretch) for stretch in edit.get("stretches", [])]
        replay = edit.pop("replay", None)
        draft = replaying(timeline, Draft(**edit), **replay) if replay else Draft(**edit)
        # An answer may add a picture to the project's cast.
        with keeping_to(None if draft.give_answers or draft.withdraw_answers else timeline.video_id):
            return Response({"version": apply_edit(timeline, signed_in(request), draft)})

    @extend_schema(parameters=[VersionsFilter], responses=ChangeSerializer)
    @action(detail=True)
    def changes(self, request: Request, pk: int) -> Response:
        """What the edits between two versions add up to."""
        timeline = self.get_object()
        versions: dict[str, int] = {"until": timeline.version} | self.parse(
            VersionsFilter, request.query_params
        )
        change = change_between(timeline, **versions)._asdict()
        return Response({"version": versions["until"], "from_prediction": timeline.from_prediction, **change})

    @extend_schema(responses=PastEditSerializer(many=True))
    @action(detail=True)
    def history(self, request: Request, pk: int) -> Response:
        """Who changed what, the latest first."""
        edits, pages = self.get_object().edits.select_related("author").order_by("-version"), Pagination()
        page = pages.paginate_queryset(edits, request)
        return pages.get_paginated_response(PastEditSerializer(page, many=True).data)

    @extend_schema(request=VersionSerializer, responses=VersionSerializer)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: int) -> Response:
        """Brings back an earlier version, as a new edit."""
        timeline = self.get_object()
        version = self.parse(VersionSerializer, request.data)["version"]
        return Response({"version": restore(timeline, signed_in(request), version)})

    @extend_schema(request=StartFromSerializer, responses=VersionSerializer)
    @action(detail=True, methods=["post"], url_path="start-from")
    def start_from(self, request: Request, pk: int) -> Response:
        """Copies a prediction into the empty lanes, and marks the timeline as `from_prediction` for good."""
        timeline = self.get_object()
        prediction = self.parse(StartFromSerializer, request.data)["prediction"]
        return Response({"version": start_from(timeline, signed_in(request), prediction)})
