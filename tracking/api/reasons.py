"""Why a run gave a slot its name."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberViewSet
from annotations.api.conventions import BoxField
from annotations.timeline.slots import Slot
from tracking.engine.reasons import LINKS
from tracking.models import Run
from tracking.run_files import why_named


class SlotFilter(serializers.Serializer[Any]):
    character = serializers.IntegerField(min_value=0, max_value=2**31)
    start = serializers.IntegerField(min_value=0, max_value=2**31)
    end = serializers.IntegerField(min_value=0, max_value=2**31)


class StepSerializer(serializers.Serializer[Any]):
    """A view of a track. `link` ties it to the next step or, if it is the last, to the name."""

    frame = serializers.IntegerField()
    box = BoxField()
    link = serializers.ChoiceField(LINKS)


class ReasonSerializer(serializers.Serializer[Any]):
    steps = StepSerializer(many=True, help_text="From the slot's longest track. Empty if it has no box.")
    face = serializers.IntegerField(allow_null=True, help_text="The picture that the last step matches.")


class ReasonViewSet(MemberViewSet[Run]):
    queryset = Run.objects.all()

    @extend_schema(parameters=[SlotFilter], responses=ReasonSerializer)
    @action(detail=True)
    def why(self, request: Request, pk: int) -> Response:
        run, slot = self.get_object(), self.parse(SlotFilter, request.query_params)
        steps, face = why_named(run, slot["character"], Slot(slot["start"], slot["end"]))
        return Response(ReasonSerializer({"steps": steps, "face": face}).data)
