"""tus 1.0, with its creation and termination extensions: https://tus.io/protocols/resumable-upload"""

import base64
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import exceptions, mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberRelatedField, MemberViewSet, signed_in
from annotations.errors import UserError
from annotations.models import Project, Upload, Video
from annotations.models.projects import MAX_NAME_LENGTH
from annotations.uploads import append_chunk, begin_upload

TUS_VERSION = "1.0.0"
CHUNK_TYPE = "application/offset+octet-stream"

_HEADER_TYPES = {"Upload-Length": int, "Upload-Offset": int, "Upload-Metadata": str}


class WrongVersion(exceptions.APIException):
    status_code = 412
    default_code = "tus_version"
    default_detail = f"Uploads use tus. Send the header Tus-Resumable: {TUS_VERSION}."


class MetadataSerializer(serializers.Serializer[Any]):
    project = MemberRelatedField(queryset=Project.objects.all())
    filename = serializers.CharField(source="name", max_length=MAX_NAME_LENGTH)
    video = MemberRelatedField(queryset=Video.objects.all(), required=False)
    for_import = serializers.BooleanField(default=False)


def _takes(*headers: str) -> list[OpenApiParameter]:
    return [
        OpenApiParameter("Tus-Resumable", str, "header", required=True, enum=[TUS_VERSION]),
        *(OpenApiParameter(name, _HEADER_TYPES[name], "header", required=True) for name in headers),
    ]


class UploadViewSet(mixins.DestroyModelMixin, MemberViewSet[Upload]):
    queryset = Upload.objects.all()
    http_method_names = (*MemberViewSet.http_method_names, "options")  # type: ignore[assignment]
    lookup_value_converter = "uuid"
    reviewers_may = ("create", "partial_update", "destroy")

    def filter_queryset(self, queryset: QuerySet[Upload, Any]) -> QuerySet[Upload, Any]:
        return super().filter_queryset(queryset).filter(sender=signed_in(self.request))

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        # For senders behind a proxy that lets no PATCH or DELETE through.
        if request.method == "POST":
            request.method = request.headers.get("X-HTTP-Method-Override", "POST").upper()
        return super().initialize_request(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        self.headers |= {
            "Tus-Resumable": TUS_VERSION,
            "Tus-Version": TUS_VERSION,
            "Cache-Control": "no-store",
        }
        super().initial(request, *args, **kwargs)
        if request.method != "OPTIONS" and request.headers.get("Tus-Resumable") != TUS_VERSION:
            raise WrongVersion

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        headers = {"Tus-Extension": "creation,termination", "Tus-Max-Size": str(settings.MAX_VIDEO_BYTES)}
        return Response(status=204, headers=headers)

    @extend_schema(parameters=_takes("Upload-Length", "Upload-Metadata"), request=None, responses={201: None})
    def create(self, request: Request) -> Response:
        """Begins an upload. Its metadata are `filename`, `project`, and perhaps `video` or `for_import`."""
        metadata = request.headers.get("Upload-Metadata", "")
        stated = self.parse(MetadataSerializer, _decoded(metadata))
        length = _byte_count(request, "Upload-Length")
        upload = begin_upload(sender=signed_in(request), length=length, metadata=metadata, **stated)
        return Response(status=201, headers={"Location": reverse("upload-detail", args=[upload.pk])})

    @extend_schema(parameters=_takes(), responses={200: None})
    def retrieve(self, request: Request, pk: UUID) -> Response:
        """Says in Upload-Offset how much has arrived. tus clients ask with HEAD."""
        upload = self.get_object()
        return Response(headers=_progress(upload) | {"Upload-Metadata": upload.metadata})

    @extend_schema(
        parameters=_takes("Upload-Offset"), request={CHUNK_TYPE: OpenApiTypes.BINARY}, responses={204: None}
    )
    def partial_update(self, request: Request, pk: UUID) -> Response:
        """Adds a chunk. The last one creates the video, whose id comes back in Video-Id."""
        upload = self.get_object()
        if request.content_type != CHUNK_TYPE:
            raise exceptions.UnsupportedMediaType(request.content_type)
        append_chunk(upload, _byte_count(request, "Upload-Offset"), request._request)
        return Response(status=204, headers=_progress(upload))

    @extend_schema(parameters=_takes(), responses={204: None})
    def destroy(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Gives an upload up, and removes what has arrived."""
        return super().destroy(request, *args, **kwargs)


def _progress(upload: Upload) -> dict[str, str]:
    headers = {"Upload-Offset": upload.offset, "Upload-Length": upload.length, "Video-Id": upload.video_id}
    return {name: str(value) for name, value in headers.items() if value is not None}


def _byte_count(request: Request, header: str) -> int:
    try:
        return int(serializers.IntegerField(min_value=0).run_validation(request.headers.get(header)))
    except serializers.ValidationError:
        raise UserError(f"The {header} header must be a number of bytes.") from None


def _decoded(metadata: str) -> dict[str, str]:
    pairs = (pair.strip().partition(" ") for pair in metadata.split(","))
    try:
        return {key: base64.b64decode(value, validate=True).decode() for key, _, value in pairs}
    except ValueError:
        raise UserError("The values in the Upload-Metadata header must be UTF-8 text in Base64.") from None
