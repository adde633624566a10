"""Who has which video. These routes tell nothing of what anyone has marked."""

from typing import Any

from django.db.models import Count, F, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Coalesce
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberRelatedField, MemberViewSet, in_projects_of, signed_in
from annotations.api.session import UserSerializer
from annotations.models import Project, Stretch, Timeline, Video
from annotations.teamwork.assigning import assign, unassign
from annotations.teamwork.secrecy import reviewed_by

MAX_VIDEOS, MAX_ANNOTATORS = 1000, 20
Kind, Status = Timeline.Kind, Timeline.Status


class AssignmentFilter(serializers.Serializer[Any]):
    project = MemberRelatedField(source="video__project", queryset=Project.objects.all(), required=False)
    video = MemberRelatedField(queryset=Video.objects.all(), required=False)


class AssignmentSerializer(serializers.ModelSerializer[Timeline]):
    """Ground truth that is assigned or has been handed in, or an annotation. `id` is the timeline's."""

    annotator = UserSerializer(allow_null=True)
    video_name = serializers.CharField(source="video.name")
    project = serializers.IntegerField(source="video.project_id")
    project_name = serializers.CharField(source="video.project.name")
    frames = serializers.IntegerField(source="video.frames")
    done_frames = serializers.IntegerField()
    open_comments = serializers.IntegerField()

    class Meta:
        model = Timeline
        fields = (
            *("id", "kind", "status", "version", "annotator", "video", "video_name"),
            *("project", "project_name", "frames", "done_frames", "open_comments"),
        )


class AssignSerializer(serializers.Serializer[Any]):
    videos = serializers.ListField(
        child=MemberRelatedField(queryset=Video.objects.all()), min_length=1, max_length=MAX_VIDEOS
    )
    annotators = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**53),
        min_length=1,
        max_length=MAX_ANNOTATORS,
        help_text="Users' ids. Where a video ends up with several, each marks it independently.",
    )


_DONE = Stretch.objects.filter(timeline=OuterRef("pk"), state=Stretch.State.DONE).order_by()


@extend_schema_view(
    list=extend_schema(parameters=[AssignmentFilter]),
    destroy=extend_schema(description="Ground truth keeps its marks. An annotation is deleted."),
)
class AssignmentViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, MemberViewSet[Timeline]):
    queryset = (
        Timeline.objects.filter(Q(kind=Kind.ANNOTATION) | ~Q(annotator=None) | ~Q(status=Status.DRAFT))
        .select_related("video__project", "annotator")
        .annotate(
            done_frames=Coalesce(
                _DONE.values("timeline").annotate(sum=Sum(F("end") - F("start"))).values("sum"), 0
            ),
            open_comments=Count("comments", filter=Q(comments__resolved=False)),
        )
        .order_by("video_id", "pk")
    )
    serializer_class = AssignmentSerializer
    list_filter = AssignmentFilter
    reviewers_may = ("create", "destroy")

    def within_reach(self, rows: QuerySet[Timeline]) -> QuerySet[Timeline]:
        return in_projects_of(signed_in(self.request), rows)

    @extend_schema(responses=AssignmentSerializer(many=True))
    @action(detail=False)
    def queue(self, request: Request) -> Response:
        """What you have yet to submit, and what is submitted in the projects that you review."""
        user = signed_in(request)
        settled = Timeline.objects.filter(status=Status.APPROVED).values("video")
        to_review = Q(status=Status.SUBMITTED, video__project__in=reviewed_by(user)) & ~Q(video__in=settled)
        rows = self.get_queryset().filter(Q(annotator=user, status__in=Timeline.OPEN) | to_review)
        page = self.paginate_queryset(self.within_reach(rows))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=AssignSerializer, responses={204: None})
    def create(self, request: Request) -> Response:
        """Adds annotators to whoever has each video already."""
        assign(**self.parse(AssignSerializer, request.data))
        return Response(status=204)

    def perform_destroy(self, instance: Timeline) -> None:
        unassign(instance)
