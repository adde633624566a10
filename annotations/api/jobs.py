from datetime import UTC
from typing import Any, ClassVar

from django.db.models import Exists, OuterRef, Q, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberRelatedField, MemberViewSet, signed_in
from annotations.jobs import QUEUES, control
from annotations.jobs.subjects import obstacle_to_retry, subject_of, video_of, with_subjects
from annotations.models import Job, Project
from annotations.teamwork.secrecy import reviewed_by


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields: tuple[str, ...] = (
            *("id", "kind", "state", "stage", "progress", "seconds_left", "error", "updated_at"),
        )
        read_only_fields = fields
        # Looking the zone up for each row is slow.
        extra_kwargs: ClassVar = {"updated_at": {"default_timezone": UTC}}


class ListedJobSerializer(JobSerializer):
    project_name = serializers.CharField(source="project.name")
    queue = serializers.ChoiceField(QUEUES)
    subject = serializers.SerializerMethodField(help_text="The name of its video or picture, if it has one.")
    video = serializers.SerializerMethodField()
    can_retry = serializers.SerializerMethodField()
    may_control = serializers.BooleanField(help_text="Whether your role lets you cancel and retry it.")

    class Meta(JobSerializer.Meta):
        fields = (
            *JobSerializer.Meta.fields,
            *("project", "project_name", "subject", "video", "queue", "worker", "attempt", "leader"),
            *("can_retry", "may_control"),
        )

    def get_subject(self, job: Job) -> str:
        return getattr(video_of(job) or subject_of(job), "name", "")

    def get_video(self, job: Job) -> int | None:
        return getattr(video_of(job), "pk", None)

    def get_can_retry(self, job: Job) -> bool:
        return obstacle_to_retry(job) is None


class JobFilter(serializers.Serializer[Any]):
    project = MemberRelatedField(queryset=Project.objects.all(), required=False)


class StateFilter(serializers.Serializer[Any]):
    ended = serializers.BooleanField(
        default=False,
        help_text="Ended jobs in place of the queue. Of quick ones, only those that failed.",
    )


@extend_schema_view(list=extend_schema(parameters=[JobFilter, StateFilter], responses=ListedJobSerializer))
class JobViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, MemberViewSet[Job]):
    queryset = Job.objects.all()
    reviewers_may = ("cancel", "retry")
    list_filter = JobFilter

    def get_serializer_class(self) -> type[JobSerializer]:
        return ListedJobSerializer if self.action == "list" else JobSerializer

    def filter_queryset(self, queryset: QuerySet[Job, Any]) -> QuerySet[Job, Any]:
        jobs = super().filter_queryset(queryset)
        if self.action != "list":
            return jobs
        may_control = Exists(reviewed_by(signed_in(self.request)).filter(project=OuterRef("project")))
        own = {field.name for field in Job._meta.fields} & set(ListedJobSerializer.Meta.fields)
        jobs = with_subjects(jobs.select_related("project"), *own, "project__name")
        jobs = jobs.annotate(may_control=may_control)
        if not self.parse(StateFilter, self.request.query_params)["ended"]:
            return jobs.filter(state__in=Job.UNFINISHED).order_by("-state", "pk")
        routine = Q(kind__in=Job.kinds_in("short")) & ~Q(state=Job.State.FAILED)
        # Such as those that came in an archive, or that stand for a video whose file is missing.
        never_queued = Q(attempt=0) & (Q(state=Job.State.DONE) | Q(video__missing=True))
        ended = jobs.filter(leader=None).exclude(state__in=Job.UNFINISHED)
        return ended.exclude(routine | never_queued).order_by("-updated_at", "-pk")

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: int) -> Response:
        """Stops the job, unless it has ended already."""
        control.cancel(self.get_object().pk)
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: int) -> Response:
        """Queues a job that failed or was cancelled again. It keeps the chunks that it had analysed."""
        control.retry(self.get_object().pk)
        return self.retrieve(request)
