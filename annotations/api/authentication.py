from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request


class CookieAuthentication(SessionAuthentication):
    def authenticate_header(self, request: Request) -> str:
        """Makes "not signed in" a 401, where DRF's default would be a 403."""
        return "Session"
