"""What all resources do alike."""

from collections.abc import Iterable
from math import isfinite
from typing import Any

from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


def validated(serializer: type[serializers.Serializer[Any]], data: Any, **context: Any) -> dict[str, Any]:
    parsed = serializer(data=data, context=context)
    parsed.is_valid(raise_exception=True)
    return dict(parsed.validated_data)


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


class IgnoreAccept(DefaultContentNegotiation):
    """Each route has one answer, and a player that asks for video/* must not get a 406."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class BoxField(serializers.ListField):
    child = serializers.FloatField()

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_length=4, max_length=4, help_text="Left, top, right, bottom.", **kwargs)

    def to_internal_value(self, data: Any) -> list[float]:
        box: list[float] = super().to_internal_value(data)
        if len(box) != 4 or not all(map(isfinite, box)) or box[0] > box[2] or box[1] > box[3]:
            raise serializers.ValidationError("A box is four numbers: left, top, right, bottom.")
        return box
