from rest_framework import authentication, exceptions
from rest_framework.request import Request

from annotations.accounts.tokens import use_token
from annotations.models import Token, User


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        if not (token := use_token(key)):
            raise exceptions.NotAuthenticated("That token is not known here. It may have been revoked.")
        return token.user, token


class CookieAuthentication(authentication.SessionAuthentication):
    def authenticate_header(self, request: Request) -> str:
        """Makes "not signed in" a 401, where DRF's default would be a 403."""
        return "Session"
