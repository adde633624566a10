from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tracking.engine.settings import MAX_STRIDE, METHODS, RunSettings


class StrideSerializer(serializers.Serializer[Any]):
    default = serializers.IntegerField()
    max = serializers.IntegerField()


class MethodSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    summary = serializers.CharField()
    stride = StrideSerializer(allow_null=True, help_text="Null for a method that picks its own frames.")
    default = serializers.BooleanField()


class MethodsView(APIView):
    @extend_schema(responses=MethodSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The ways in which a video can be tracked."""
        stride = {"default": RunSettings.stride, "max": MAX_STRIDE}
        methods = [
            {
                "name": name,
                "label": method.label,
                "summary": method.summary,
                "stride": stride if method.takes_stride else None,
                "default": name == RunSettings.method,
            }
            for name, method in METHODS.items()
        ]
        return Response(MethodSerializer(methods, many=True).data)
