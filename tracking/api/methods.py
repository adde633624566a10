from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tracking.engine.settings import METHODS, RunSettings


class MethodSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    summary = serializers.CharField()
    takes_stride = serializers.BooleanField()
    default = serializers.BooleanField()


class MethodsView(APIView):
    @extend_schema(responses=MethodSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The ways in which a video can be tracked."""
        methods = [
            {"name": name, "default": name == RunSettings.method, **method._asdict()}
            for name, method in METHODS.items()
        ]
        return Response(MethodSerializer(methods, many=True).data)
