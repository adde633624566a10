"""What the OpenAPI schema can't infer from the views."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        # Not declared as attributes, because a serializer has a `fields` of its own.
        messages = serializers.ListField(child=serializers.CharField())
        return {
            "detail": serializers.CharField(help_text="A sentence for the user."),
            "code": serializers.CharField(),
            "fields": serializers.DictField(child=messages, required=False),
        }


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "annotations.api.authentication.CookieAuthentication"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "annotations.api.authentication.TokenAuthentication"
    name = "personalToken"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From “API tokens” in the account menu."}


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            content = {"application/json": {"schema": error}}
            operation["responses"]["default"] = {"description": "A refusal.", "content": content}
        return operation


def require_every_response_field(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """A field that is optional in a request is still always there in the response."""
    for name, component in result["components"]["schemas"].items():
        if "properties" in component and name != "Error" and not name.endswith("Request"):
            component["required"] = sorted(component["properties"])
    return result
