"""Where invitations and reset links lead. Their secrets travel in bodies, and so stay out of logs."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.invitations import accept, accept_as_newcomer, find_invitation
from annotations.accounts.passwords import find_reset, finish_reset
from annotations.accounts.roles import Role
from annotations.api.authentication import CookieAuthentication
from annotations.api.session import (
    NewAccountSerializer,
    OpenView,
    PasswordField,
    SessionSerializer,
    check_strength,
)
from annotations.models import User


class SecretSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="What follows the # in the link.")


class InvitedSerializer(serializers.Serializer[Any]):
    project = serializers.IntegerField(source="project_id")
    project_name = serializers.CharField(source="project.name")
    role = serializers.ChoiceField(Role.choices)
    author = serializers.CharField(source="author.username")


class ResetSerializer(SecretSerializer):
    password = PasswordField()


class ResetAccountSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()


class InvitedView(OpenView):
    @extend_schema(request=SecretSerializer, responses=InvitedSerializer)
    def post(self, request: Request) -> Response:
        """What an invitation is for. Changes nothing."""
        return Response(InvitedSerializer(find_invitation(self.form(SecretSerializer)["token"])).data)


class JoinView(OpenView):
    # With a token, an owner could draw its account into their own project, and then reset the password.
    authentication_classes = (CookieAuthentication,)

    @extend_schema(request=SecretSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Accepts an invitation as whoever is signed in."""
        if not isinstance(request.user, User):
            raise exceptions.NotAuthenticated
        accept(find_invitation(self.form(SecretSerializer)["token"]), request.user)
        return Response(status=204)


class NewcomerView(OpenView):
    @extend_schema(request=NewAccountSerializer, responses={201: SessionSerializer})
    def post(self, request: Request) -> Response:
        """Accepts an invitation with a new account, and signs it in."""
        form = self.form(NewAccountSerializer)
        return self.sign_in(accept_as_newcomer(find_invitation(form.pop("token")), **form), 201)


class ResetAccountView(OpenView):
    @extend_schema(request=SecretSerializer, responses=ResetAccountSerializer)
    def post(self, request: Request) -> Response:
        """Whose password a reset link sets. Changes nothing."""
        return Response({"username": find_reset(self.form(SecretSerializer)["token"]).user.username})


class ResetView(OpenView):
    @extend_schema(request=ResetSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        """Sets the password, ends the account's other sessions, and signs it in."""
        form = self.form(ResetSerializer)
        reset = find_reset(form["token"])
        check_strength(form["password"], reset.user)
        finish_reset(reset, form["password"])
        return self.sign_in(reset.user)
