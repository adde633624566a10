from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from rest_framework import mixins, serializers
from rest_framework.viewsets import GenericViewSet

from annotations.api.access import visible
from annotations.jobs import QUEUES
from annotations.jobs.heartbeat import heard_within
from annotations.jobs.workers import idle_workers
from annotations.models import Job, Worker


class WorkerSerializer(serializers.ModelSerializer[Worker]):
    queue = serializers.ChoiceField(QUEUES)
    alive = serializers.BooleanField(help_text="False once it has been silent for half a minute.")
    idle = serializers.BooleanField()
    job = serializers.IntegerField(allow_null=True, help_text="What it is doing, if you may see that.")

    class Meta:
        model = Worker
        fields = ("name", "machine", "queue", "device", "processor", "alive", "idle", "job", "heartbeat_at")


class WorkerViewSet(mixins.ListModelMixin, GenericViewSet[Worker]):
    """Workers serve every project, so everyone who is signed in sees them."""

    queryset = Worker.objects.all()
    serializer_class = WorkerSerializer

    def filter_queryset(self, queryset: QuerySet[Worker, Any]) -> QuerySet[Worker, Any]:
        running = Job.objects.filter(state=Job.State.RUNNING, worker=OuterRef("name"))
        return queryset.annotate(
            alive=heard_within(),
            idle=Exists(idle_workers().filter(pk=OuterRef("pk"))),
            job=Subquery(visible(running, self.request).values("pk")[:1]),
        )
