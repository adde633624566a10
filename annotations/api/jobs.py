from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberViewSet
from annotations.jobs.control import cancel
from annotations.models import Job


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ("id", "kind", "state", "stage", "progress", "seconds_left", "error", "updated_at")
        read_only_fields = fields


class JobViewSet(mixins.RetrieveModelMixin, MemberViewSet[Job]):
    queryset = Job.objects.all()
    serializer_class = JobSerializer
    reviewers_may = ("cancel", "retry")

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: int) -> Response:
        """Stops the job, unless it has ended already."""
        cancel(self.get_object().pk)
        return self.retrieve(request)
