from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.viewsets import ReadOnlyModelViewSet

from annotations.api.access import MemberRelatedField, MemberViewSet, signed_in
from annotations.api.jobs import JobSerializer
from annotations.api.videos import ProjectFilter
from annotations.formats.archives import MAX_ENTRIES
from annotations.jobs.control import OUR_FAULTS
from annotations.models import Job, Project, Timeline
from tracking.imports.models import Import
from tracking.imports.starting import give_up, start_import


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
    made_by = serializers.ChoiceField(
        Timeline.MadeBy.choices, required=False, help_text="Of the time slots of folders that don't say."
    )
    job = JobSerializer(read_only=True)
    videos_saved = serializers.IntegerField(read_only=True, help_text="Of a dataset. They stay if it stops.")
    can_retry = serializers.SerializerMethodField(help_text="It stopped, and not for a fault in its files.")
    notes = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="What was left out."
    )

    class Meta:
        model = Import
        ref_name = "ProjectImport"
        read_only_fields = ("summary", "created_at")
        fields = (
            "id",
            "project",
            "uploads",
            "made_by",
            "job",
            "videos_saved",
            "can_retry",
            "notes",
            *read_only_fields,
        )

    def get_can_retry(self, record: Import) -> bool:
        return record.job.state == Job.State.CANCELLED or record.job.error in OUR_FAULTS

    def create(self, validated_data: dict[str, Any]) -> Import:
        request = self.context["request"]
        language = request.headers.get("Accept-Language", "")
        return start_import(author=signed_in(request), language=language, **validated_data)


@extend_schema_view(
    list=extend_schema(parameters=[ProjectFilter]),
    destroy=extend_schema(
        description="Stops it if it is unfinished, and forgets it and its uploads. What has come in stays."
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
        give_up(instance)
