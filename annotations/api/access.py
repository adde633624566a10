"""Who may see and do what. To anyone but its members, a project and all that is in it do not exist."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from annotations.accounts.roles import Role
from annotations.api.conventions import validated
from annotations.bin import outside_bin
from annotations.models import User
from annotations.refusals import ForbiddenError
from annotations.teamwork.secrecy import kept_from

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
    "Member": "project__members",
    "Invitation": "project__members",
    "Comment": "timeline__video__project__members",
}


def signed_in(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user


def in_projects_of(user: User, rows: QuerySet[M]) -> QuerySet[M]:
    members = _MEMBERS[rows.model.__name__]
    rows = rows.filter(**{members: user})
    return outside_bin(rows, members.removesuffix("__members")) if members.endswith("__members") else rows


def visible_to(user: User, rows: QuerySet[M]) -> QuerySet[M]:
    name, rows = rows.model.__name__, in_projects_of(user, rows)
    if name == "Timeline":
        return rows.exclude(pk__in=kept_from(user))
    return rows.exclude(timeline__in=kept_from(user)) if _MEMBERS[name].startswith("timeline__") else rows


def visible(rows: QuerySet[M], request: Request) -> QuerySet[M]:
    return visible_to(signed_in(request), rows)


def check_role(row: Model, request: Request, role: Role) -> None:
    """For a row that is visible. One that belongs to the user, and not to a project, needs no role."""
    members = _MEMBERS[type(row).__name__]
    if role == Role.VIEWER or not members.endswith("members"):
        return
    held = {f"{members}hips__user": signed_in(request), f"{members}hips__role__in": role.and_above}
    if not type(row)._base_manager.filter(pk=row.pk, **held).exists():
        raise ForbiddenError(
            f"That takes {role.with_article} of this project. An owner can change your role."
        )


class MemberViewSet(GenericViewSet[M]):
    """Serves the rows of `queryset` that are in the user's projects."""

    # Reading takes a viewer and writing an owner, but for the actions that are named here.
    viewers_may: tuple[str, ...] = ()
    annotators_may: tuple[str, ...] = ()
    reviewers_may: tuple[str, ...] = ()
    only_owners_may: tuple[str, ...] = ()

    http_method_names = ("get", "head", "post", "patch", "delete")
    lookup_value_converter = "int"
    list_filter: type[serializers.Serializer[Any]] | None = None

    def filter_queryset(self, queryset: QuerySet[M, Any]) -> QuerySet[M, Any]:
        if self.action == "list" and self.list_filter:
            queryset = queryset.filter(**self.parse(self.list_filter, self.request.query_params))
        return self.within_reach(queryset)

    def within_reach(self, rows: QuerySet[M]) -> QuerySet[M]:
        return visible(rows, self.request)

    def check_object_permissions(self, request: Request, obj: M) -> None:
        check_role(obj, request, self.needed_role())

    def needed_role(self) -> Role:
        stated = (self.viewers_may, self.annotators_may, self.reviewers_may, self.only_owners_may)
        usual = Role.VIEWER if self.request.method in SAFE_METHODS else Role.OWNER
        return next(
            (role for role, actions in zip(Role, stated, strict=True) if self.action in actions), usual
        )

    def parse(self, serializer: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
        return validated(serializer, data, **self.get_serializer_context())


class MemberRelatedField(serializers.PrimaryKeyRelatedField[M]):
    """The id of a row in one of the user's projects. Any other id is a 404, as it is in a path."""

    def to_internal_value(self, data: Any) -> M:
        pk = serializers.IntegerField().run_validation(data)
        assert self.queryset is not None
        request = self.context["request"]
        row = visible(self.queryset.all(), request).get(pk=pk)
        check_role(row, request, self.context["view"].needed_role())
        return row
