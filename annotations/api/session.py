from typing import Any

from django.contrib import auth
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotations.accounts.first_account import create_first_account, needs_first_account
from annotations.api.authentication import CookieAuthentication
from annotations.errors import UserError
from annotations.models import User


class UserSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ("id", "username")


class SessionSerializer(serializers.Serializer[Any]):
    user = UserSerializer(allow_null=True)
    needs_first_account = serializers.BooleanField()


class SignInSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)

    def validate_username(self, username: str) -> str:
        return User.normalize_username(username)


class FirstAccountSerializer(SignInSerializer):
    token = serializers.CharField()
    username = serializers.CharField(max_length=150, validators=[UnicodeUsernameValidator()])

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        try:
            validate_password(attrs["password"], User(username=attrs["username"]))
        except ValidationError as error:
            raise serializers.ValidationError({"password": error.messages}) from None
        return attrs


class OpenView(APIView):
    permission_classes = (AllowAny,)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # DRF checks only those who are signed in, which would let another site sign a visitor in.
        CookieAuthentication().enforce_csrf(request)

    def session(self, status: int = 200) -> Response:
        get_token(self.request._request)
        user = self.request.user if self.request.user.is_authenticated else None
        session = SessionSerializer({"user": user, "needs_first_account": needs_first_account()})
        return Response(session.data, status, headers={"Cache-Control": "no-store"})


class SessionView(OpenView):
    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is signed in. Also sets the CSRF cookie."""
        return self.session()

    @extend_schema(request=SignInSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        """Signs in."""
        form = SignInSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        user = auth.authenticate(request, **form.validated_data)
        if user is None:
            raise UserError("That username and password don't match an account.")
        auth.login(request, user)
        return self.session()

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Signs out."""
        auth.logout(request)
        return Response(status=204)


class FirstAccountView(OpenView):
    @extend_schema(request=FirstAccountSerializer, responses={201: SessionSerializer})
    def post(self, request: Request) -> Response:
        """Creates the first account with the token of the printed link, and signs it in."""
        form = FirstAccountSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        auth.login(request, create_first_account(**form.validated_data))
        return self.session(201)
