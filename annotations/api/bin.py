from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations import bin
from annotations.accounts.roles import Role
from annotations.api.access import M, MemberViewSet, signed_in
from annotations.models import Project, Video


class BinnedProjectSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = read_only_fields = ("id", "name", "binned_at")


class BinnedVideoSerializer(serializers.ModelSerializer[Video]):
    project_name = serializers.CharField(source="project.name", read_only=True)

    class Meta:
        model = Video
        read_only_fields = ("id", "name", "project", "binned_at")
        fields = (*read_only_fields, "project_name")


@extend_schema_view(destroy=extend_schema(description="Erases it for good, with all that was made from it."))
class BinViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, MemberViewSet[M]):
    """What is in the bin, of the projects that you own."""

    to_project: str

    def filter_queryset(self, queryset: QuerySet[M, Any]) -> QuerySet[M, Any]:
        owned = signed_in(self.request).memberships.filter(role=Role.OWNER).values("project")
        binned = queryset.exclude(binned_at=None).order_by("-binned_at", "pk")
        return binned.filter(**{f"{self.to_project}__in": owned})


class BinnedProjectViewSet(BinViewSet[Project]):
    queryset = Project.with_binned.all()
    serializer_class = BinnedProjectSerializer
    to_project = "pk"

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: int) -> Response:
        bin.restore_project(self.get_object())
        return Response(status=204)

    def perform_destroy(self, instance: Project) -> None:
        bin.erase_project(instance)


class BinnedVideoViewSet(BinViewSet[Video]):
    queryset = Video.with_binned.filter(project__binned_at=None).select_related("project")
    serializer_class = BinnedVideoSerializer
    to_project = "project"

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: int) -> Response:
        bin.restore_video(self.get_object())
        return Response(status=204)

    def perform_destroy(self, instance: Video) -> None:
        bin.erase_video(instance)
