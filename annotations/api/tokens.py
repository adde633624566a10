from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.tokens import create_token
from annotations.api.access import MemberViewSet, signed_in
from annotations.api.authentication import CookieAuthentication
from annotations.models import Token


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        read_only_fields = ("created_at", "used_on")
        fields: tuple[str, ...] = ("id", "name", *read_only_fields)


class NewTokenSerializer(TokenSerializer):
    secret = serializers.CharField(help_text="Shown this once. Send it as `Authorization: Bearer <secret>`.")

    class Meta(TokenSerializer.Meta):
        fields = (*TokenSerializer.Meta.fields, "secret")


class TokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, MemberViewSet[Token]):
    """Your personal tokens. These routes take only a session, so a leaked token can't make another."""

    authentication_classes = (CookieAuthentication,)
    queryset = Token.objects.all()
    serializer_class = TokenSerializer

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        token, secret = create_token(signed_in(request), **self.parse(TokenSerializer, request.data))
        return Response({**TokenSerializer(token).data, "secret": secret}, 201)
