"""Who may see what. To anyone but its members, a project and all that is in it do not exist."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from annotations.models import User

M = TypeVar("M", bound=Model)

# The lookup from each model to the users who may reach its rows. A model that is not listed is not served.
_MEMBERS = {
    "Project": "members",
    "Job": "project__members",
    "Export": "project__members",
    "Import": "project__members",
    "Token": "user",
    "Upload": "project__members",
    "Video": "project__members",
    "Character": "project__members",
    "Face": "character__project__members",
    "Timeline": "video__project__members",
    "Discovery": "video__project__members",
    "FaceGroup": "discovery__video__project__members",
    "Appearance": "group__discovery__video__project__members",
    "Run": "video__project__members",
    "Correction": "timeline__video__project__members",
    "Answer": "correction__timeline__video__project__members",
}


def signed_in(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user


def visible(rows: QuerySet[M], request: Request) -> QuerySet[M]:
    return rows.filter(**{_MEMBERS[rows.model.__name__]: signed_in(request)})


class MemberViewSet(GenericViewSet[M]):
    """Serves the rows of `queryset` that are in the user's projects."""

    http_method_names = ("get", "head", "post", "patch", "delete")
    lookup_value_converter = "int"
    list_filter: type[serializers.Serializer[Any]] | None = None

    def filter_queryset(self, queryset: QuerySet[M, Any]) -> QuerySet[M, Any]:
        if self.action == "list" and self.list_filter:
            queryset = queryset.filter(**self.parse(self.list_filter, self.request.query_params))
        return visible(queryset, self.request)

    def parse(self, serializer: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
        parsed = serializer(data=data, context=self.get_serializer_context())
        parsed.is_valid(raise_exception=True)
        return dict(parsed.validated_data)


class MemberRelatedField(serializers.PrimaryKeyRelatedField[M]):
    """The id of a row in one of the user's projects. Any other id is a 404, as it is in a path."""

    def to_internal_value(self, data: Any) -> M:
        pk = serializers.IntegerField().run_validation(data)
        assert self.queryset is not None
        return visible(self.queryset.all(), self.context["request"]).get(pk=pk)
