from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.viewsets import ReadOnlyModelViewSet

from annotations.api.access import MemberRelatedField, MemberViewSet, signed_in
from annotations.api.jobs import JobSerializer
from annotations.api.videos import ProjectFilter
from annotations.formats.archives import MAX_ENTRIES
from annotations.jobs.control import cancel
from annotations.models import Project
from tracking.imports.models import Import
from tracking.imports.starting import start_import


class ImportSerializer(serializers.ModelSerializer[Import]):
    """A CFIV dataset, as zips or the files of its folders, or a project archive."""

    project = MemberRelatedField(queryset=Project.objects.all(), help_text="For an archive, an empty one.")
    uploads = serializers.ListField(
        child=serializers.UUIDField(),
        min_length=1,
        max_length=MAX_ENTRIES,
        write_only=True,
        help_text="Finished uploads that were begun with `for_import`. A `filename` may be a path.",
    )
    job = JobSerializer(read_only=True)
    notes = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="What was left out."
    )

    class Meta:
        model = Import
        ref_name = "ProjectImport"
        read_only_fields = ("summary", "created_at")
        fields = ("id", "project", "uploads", "job", "notes", *read_only_fields)

    def create(self, validated_data: dict[str, Any]) -> Import:
        request = self.context["request"]
        language = request.headers.get("Accept-Language", "")
        return start_import(author=signed_in(request), language=language, **validated_data)


@extend_schema_view(
    list=extend_schema(parameters=[ProjectFilter]),
    destroy=extend_schema(
        description="Stops it if it is unfinished, and forgets it. What has come in stays."
    ),
)
class ImportViewSet(
    mixins.CreateModelMixin, mixins.DestroyModelMixin, MemberViewSet[Import], ReadOnlyModelViewSet[Import]
):
    queryset = Import.objects.select_related("job")
    serializer_class = ImportSerializer
    list_filter = ProjectFilter
    reviewers_may = ("create", "destroy")

    def perform_destroy(self, instance: Import) -> None:
        cancel(instance.job_id)
        instance.delete()
