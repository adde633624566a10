"""A timeline's way from draft to approved, and the settling of several annotators' into one."""

from dataclasses import asdict
from itertools import combinations
from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.roles import Role
from annotations.api.access import MemberViewSet, signed_in, visible
from annotations.api.edits import VersionSerializer
from annotations.api.session import UserSerializer
from annotations.models import Handover, Timeline, Video
from annotations.models.approval import MAX_COMMENT_LENGTH
from annotations.teamwork.approval import Move, hand_over, moves_for
from annotations.teamwork.locks import holds, why_locked
from annotations.teamwork.settling import settle
from annotations.timeline.agreement import agreement
from annotations.timeline.slots import intersect


class HandoverSerializer(serializers.ModelSerializer[Handover]):
    author = serializers.CharField(source="author.username", allow_null=True)

    class Meta:
        model = Handover
        fields = ("id", "status", "version", "author", "message", "created_at")


class StandingSerializer(serializers.ModelSerializer[Timeline]):
    annotator = UserSerializer(allow_null=True)
    locked = serializers.SerializerMethodField(help_text="Why you can't edit it. Empty if you can.")
    moves = serializers.SerializerMethodField(help_text="Those that are open to you.")
    handovers = HandoverSerializer(many=True, help_text="The latest first.")

    class Meta:
        model = Timeline
        fields = ("id", "kind", "status", "annotator", "locked", "moves", "handovers")

    def get_locked(self, timeline: Timeline) -> str:
        user = signed_in(self.context["request"])
        if not holds(user, Role.ANNOTATOR, timeline):
            return "As a viewer, you can look and download, but not edit."
        return why_locked(timeline, user)

    @extend_schema_field(serializers.ListField(child=serializers.ChoiceField(Move.choices)))
    def get_moves(self, timeline: Timeline) -> list[Move]:
        return moves_for(timeline, signed_in(self.context["request"]))


class MoveSerializer(serializers.Serializer[Any]):
    move = serializers.ChoiceField(Move.choices)
    version = serializers.IntegerField(help_text="The one that you have seen. 409 if there is a later one.")
    message = serializers.CharField(max_length=MAX_COMMENT_LENGTH, allow_blank=True, default="")


class ApprovalViewSet(MemberViewSet[Timeline]):
    queryset = Timeline.objects.select_related("video", "annotator")
    serializer_class = StandingSerializer
    annotators_may = ("move",)
    reviewers_may = ("settle",)

    @action(detail=True)
    def standing(self, request: Request, pk: int) -> Response:
        """Whose it is, how far it has got, and what you can do with it."""
        rows = self.filter_queryset(self.get_queryset()).prefetch_related("handovers__author")
        return Response(self.get_serializer(rows.get(pk=pk)).data)

    @extend_schema(request=MoveSerializer)
    @standing.mapping.post
    def move(self, request: Request, pk: int) -> Response:
        """Submits, withdraws, sends back, approves or reopens it."""
        timeline, form = self.get_object(), self.parse(MoveSerializer, request.data)
        hand_over(timeline, signed_in(request), Move(form.pop("move")), **form)
        return Response(self.get_serializer(timeline).data)

    @extend_schema(request=None, responses=VersionSerializer)
    @action(detail=True, methods=["post"])
    def settle(self, request: Request, pk: int) -> Response:
        """Replaces the ground truth with what more than half of the annotators marked, as one edit."""
        return Response({"version": settle(self.get_object(), signed_in(request))})


class LikenessSerializer(serializers.Serializer[Any]):
    iou = serializers.FloatField(allow_null=True)
    kappa = serializers.FloatField(allow_null=True)


class CharacterAgreementSerializer(LikenessSerializer):
    character = serializers.IntegerField()


class AgreementSerializer(LikenessSerializer):
    timelines = serializers.ListField(child=serializers.IntegerField())
    annotators = serializers.ListField(child=serializers.CharField())
    frames = serializers.IntegerField(help_text="Those that both have done, and neither is unsure of.")
    from_prediction = serializers.BooleanField(help_text="One began from a run, so it is not independent.")
    characters = CharacterAgreementSerializer(many=True)


class AgreementViewSet(MemberViewSet[Video]):
    queryset = Video.objects.all()
    pagination_class = None

    @extend_schema(responses=AgreementSerializer(many=True))
    @action(detail=True)
    def agreement(self, request: Request, pk: int) -> Response:
        """For each two submitted annotations that you may see."""
        submitted = self.get_object().timelines.filter(
            kind=Timeline.Kind.ANNOTATION, status=Timeline.Status.SUBMITTED
        )
        rows = visible(submitted, request).select_related("annotator")
        lanes = {each: each.lanes() for each in rows}
        counted = {each: each.coverage().counted for each in rows}
        pairs = []
        for one, other in combinations(rows, 2):
            found = asdict(agreement(lanes[one], lanes[other], intersect(counted[one], counted[other])))
            found |= {
                "timelines": [one.pk, other.pk],
                "annotators": [str(one.annotator), str(other.annotator)],
                "from_prediction": one.from_prediction or other.from_prediction,
                "characters": [{"character": key, **each} for key, each in found["characters"].items()],
            }
            pairs.append(found)
        return Response(pairs)
