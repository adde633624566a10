from typing import Any

from django.contrib import auth
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotations.accounts.attempts import attempt
from annotations.accounts.first_account import create_first_account, needs_first_account
from annotations.accounts.passwords import change_password
from annotations.api.access import signed_in
from annotations.api.authentication import CookieAuthentication
from annotations.api.conventions import validated
from annotations.api.known_browsers import attempt_limits, remember_browser
from annotations.errors import UserError
from annotations.models import User


class UserSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ("id", "username")


class SessionSerializer(serializers.Serializer[Any]):
    user = UserSerializer(allow_null=True)
    needs_first_account = serializers.BooleanField()


class PasswordField(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=1000, trim_whitespace=False, **kwargs)


def check_strength(password: str, user: User) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise serializers.ValidationError({"password": error.messages}) from None


class SignInSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)
    password = PasswordField()

    def validate_username(self, username: str) -> str:
        return User.normalize_username(username)


class NewAccountSerializer(SignInSerializer):
    token = serializers.CharField()
    username = serializers.CharField(max_length=150, validators=[UnicodeUsernameValidator()])

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        check_strength(attrs["password"], User(username=attrs["username"]))
        return attrs


class PasswordChangeSerializer(serializers.Serializer[Any]):
    current = PasswordField()
    password = PasswordField()


class OpenView(APIView):
    permission_classes = (AllowAny,)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # DRF checks only those who are signed in, which would let another site sign a visitor in.
        CookieAuthentication().enforce_csrf(request)

    def form(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        return validated(serializer, self.request.data)

    def sign_in(self, user: User, status: int = 200) -> Response:
        auth.login(self.request, user)
        # Django leaves this to a cron job.
        self.request.session.clear_expired()
        response = self.session(status)
        remember_browser(response, user.username)
        return response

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
        """Signs in. 429 after too many wrong passwords."""
        form = self.form(SignInSerializer)
        with attempt(attempt_limits(request, form["username"])):
            if not (user := auth.authenticate(request, **form)):
                raise UserError("That username and password don't match an account.")
        return self.sign_in(user)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Signs out."""
        auth.logout(request)
        return Response(status=204)


class PasswordView(OpenView):
    authentication_classes = (CookieAuthentication,)
    permission_classes = (IsAuthenticated,)  # type: ignore[assignment]

    @extend_schema(request=PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Changes your password, and ends your other sessions."""
        user, form = signed_in(request), self.form(PasswordChangeSerializer)
        with attempt(attempt_limits(request, user.username)):
            if not user.check_password(form["current"]):
                raise UserError("That is not your current password.")
        check_strength(form["password"], user)
        change_password(user, form["password"])
        auth.update_session_auth_hash(request, user)
        return Response(status=204)


class FirstAccountView(OpenView):
    @extend_schema(request=NewAccountSerializer, responses={201: SessionSerializer})
    def post(self, request: Request) -> Response:
        """Creates the first account with the token of the printed link, and signs it in."""
        return self.sign_in(create_first_account(**self.form(NewAccountSerializer)), 201)
