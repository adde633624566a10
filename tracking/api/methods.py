from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tracking.api.options import CHOICES, NUMBERS, TRAINING
from tracking.engine.settings import METHODS, OPTIONS, Method, RunSettings, Training


class LabelledSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]


class ChoiceSettingSerializer(LabelledSerializer):
    default = serializers.CharField()
    choices = LabelledSerializer(many=True)


class NumberSettingSerializer(LabelledSerializer):
    symbol = serializers.CharField(help_text="The paper's, or empty.")
    help = serializers.CharField()
    default = serializers.FloatField()
    min = serializers.FloatField()
    max = serializers.FloatField()
    whole = serializers.BooleanField()


class MethodSerializer(LabelledSerializer):
    summary = serializers.CharField()
    default = serializers.BooleanField()
    takes_query = serializers.BooleanField()
    choices = ChoiceSettingSerializer(many=True)
    numbers = NumberSettingSerializer(many=True)
    training = NumberSettingSerializer(many=True, help_text="The settings that go in a run's `training`.")
    stride = NumberSettingSerializer(allow_null=True, help_text="Null if the method picks its own frames.")


def _choice(name: str) -> dict[str, Any]:
    label, values = CHOICES[name]
    choices = [{"name": value, "label": words} for value, words in values.items()]
    return {"name": name, "label": label, "default": getattr(RunSettings, name), "choices": choices}


def _number(name: str, defaults: type) -> dict[str, Any]:
    option = OPTIONS[name]
    limits = {"min": option.least, "max": option.most, "whole": isinstance(option.most, int)}
    return {"name": name, "default": getattr(defaults, name), **option._asdict(), **limits}


def _method(name: str, method: Method) -> dict[str, Any]:
    numbers = {each: _number(each, RunSettings) for each in NUMBERS if each in method.settings}
    return {
        **method._asdict(),
        "name": name,
        "default": name == RunSettings.method,
        "choices": [_choice(each) for each in CHOICES if each in method.settings],
        "numbers": list(numbers.values()),
        "training": [_number(each, Training) for each in TRAINING if "training" in method.settings],
        "stride": numbers.get("stride"),
    }


class MethodsView(APIView):
    @extend_schema(responses=MethodSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The ways in which a video can be tracked, each with the settings that it uses."""
        return Response(MethodSerializer([_method(*each) for each in METHODS.items()], many=True).data)
