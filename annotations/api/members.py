"""A project's members, and the invitations that make them."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.invitations import invite, open_invitations
from annotations.accounts.members import change_role, remove_member
from annotations.accounts.passwords import start_reset
from annotations.accounts.roles import Role
from annotations.api.access import MemberRelatedField, MemberViewSet, check_role, signed_in
from annotations.api.authentication import CookieAuthentication
from annotations.api.session import UserSerializer
from annotations.models import Invitation, Member, Project
from annotations.refusals import ForbiddenError

MAX_USES = 200


class GrantedRole(serializers.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Role.choices, **kwargs)

    def to_internal_value(self, data: Any) -> Role:
        role = Role(super().to_internal_value(data))
        # The new owner could reset the password of the token's user, and so outlast the token.
        if role == Role.OWNER and self.context["request"].auth:
            raise ForbiddenError("A token can't make anyone an owner. Sign in, and do it under Team.")
        return role


class OneProjectFilter(serializers.Serializer[Any]):
    project = MemberRelatedField(queryset=Project.objects.all())


class LinkSerializer(serializers.Serializer[Any]):
    path = serializers.CharField(help_text="Shown this once. It follows the server's address.")


class MemberSerializer(serializers.ModelSerializer[Member]):
    user = UserSerializer(read_only=True)
    role = GrantedRole(required=False)

    class Meta:
        model = Member
        read_only_fields = ("project",)
        fields = ("id", "project", "user", "role")

    def update(self, instance: Member, validated_data: dict[str, Any]) -> Member:
        if "role" in validated_data:
            change_role(instance, validated_data["role"])
        return instance


@extend_schema_view(
    list=extend_schema(parameters=[OneProjectFilter]),
    destroy=extend_schema(description="Anyone may leave. Only an owner removes someone else."),
)
class MembershipViewSet(
    mixins.ListModelMixin, mixins.UpdateModelMixin, mixins.DestroyModelMixin, MemberViewSet[Member]
):
    queryset = Member.objects.select_related("user").order_by("user__username")
    serializer_class = MemberSerializer
    list_filter = OneProjectFilter
    viewers_may = ("destroy",)

    def perform_destroy(self, instance: Member) -> None:
        if instance.user != self.request.user:
            check_role(instance, self.request, Role.OWNER)
        remove_member(instance)

    @extend_schema(request=None, responses={201: LinkSerializer})
    @action(
        detail=True, methods=["post"], url_path="reset-link", authentication_classes=[CookieAuthentication]
    )
    def reset_link(self, request: Request, pk: int) -> Response:
        """A link that sets a new password, for a member who is in none but your own projects."""
        return Response({"path": f"/reset#{start_reset(self.get_object().user, signed_in(request))}"}, 201)


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    project = MemberRelatedField(queryset=Project.objects.all())
    role = GrantedRole()
    uses_left = serializers.IntegerField(min_value=1, max_value=MAX_USES, default=1)
    author = serializers.CharField(source="author.username", read_only=True)

    class Meta:
        model = Invitation
        read_only_fields = ("expires_at",)
        fields = ("id", "project", "role", "uses_left", "author", "expires_at")


@extend_schema_view(list=extend_schema(parameters=[OneProjectFilter]))
class InvitationViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, MemberViewSet[Invitation]):
    queryset = Invitation.objects.all()
    serializer_class = InvitationSerializer
    list_filter = OneProjectFilter
    only_owners_may = ("list",)

    def get_queryset(self) -> QuerySet[Invitation]:
        return open_invitations().select_related("author")

    @extend_schema(responses={201: LinkSerializer})
    def create(self, request: Request) -> Response:
        secret = invite(author=signed_in(request), **self.parse(InvitationSerializer, request.data))
        return Response({"path": f"/join#{secret}"}, 201)
