import zlib
from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberRelatedField, MemberViewSet
from annotations.api.conventions import BoxField
from annotations.api.files import answers_with_file, file_url, send_file
from annotations.api.jobs import JobSerializer
from annotations.errors import UserError
from annotations.faces import add_frame, add_picture, delete_face, settle
from annotations.models import Character, Face, Video


def portrait_url(face: Face) -> str | None:
    version = zlib.crc32(f"{face.key}{face.box}".encode())
    return file_url("face-portrait", face, f"{version:x}") if face.box else None


class FaceSerializer(serializers.ModelSerializer[Face]):
    """Boxes are in pixels of the picture at `picture_url`."""

    state = serializers.ChoiceField(Face.State.choices, read_only=True)
    job = JobSerializer(read_only=True)
    box = BoxField(read_only=True, allow_null=True)
    candidates = serializers.ListField(child=BoxField(), read_only=True)
    tiny = serializers.BooleanField(read_only=True, help_text="Too small to be recognised well.")
    picture_url = serializers.SerializerMethodField()
    portrait_url = serializers.SerializerMethodField()

    class Meta:
        model = Face
        read_only_fields = ("character", "name", "width", "height", "video", "frame", "looks_like")
        fields = (
            *("id", "state", "job", *read_only_fields),
            *("box", "candidates", "tiny", "picture_url", "portrait_url"),
        )

    def get_picture_url(self, face: Face) -> str | None:
        return file_url("face-picture", face, face.key.hex[:8]) if face.width else None

    def get_portrait_url(self, face: Face) -> str | None:
        return portrait_url(face)


class PictureFaceSerializer(serializers.Serializer[Any]):
    character = MemberRelatedField(queryset=Character.objects.all())
    file = serializers.FileField(allow_empty_file=True)


class FrameFaceSerializer(serializers.Serializer[Any]):
    """`region` is in pixels of the video as displayed. A click is a region of no size."""

    character = MemberRelatedField(queryset=Character.objects.all())
    video = MemberRelatedField(queryset=Video.objects.all())
    frame = serializers.IntegerField(min_value=0)
    region = BoxField()


class FaceBoxSerializer(serializers.Serializer[Any]):
    box = BoxField()


class FaceViewSet(mixins.RetrieveModelMixin, mixins.DestroyModelMixin, MemberViewSet[Face]):
    queryset = Face.objects.select_related("job")
    serializer_class = FaceSerializer
    parser_classes = (JSONParser, MultiPartParser)
    annotators_may = ("create", "partial_update", "destroy")

    @extend_schema(
        request={"multipart/form-data": PictureFaceSerializer, "application/json": FrameFaceSerializer},
        responses={201: FaceSerializer},
    )
    def create(self, request: Request) -> Response:
        """Adds a picture, or a place in a frame, and starts the job that looks for the face."""
        if request.content_type.startswith(MultiPartParser.media_type):
            form = self.parse(PictureFaceSerializer, request.data)
            face = add_picture(form["character"], form["file"], form["file"].name)
        else:
            face = add_frame(**self.parse(FrameFaceSerializer, request.data))
        return Response(FaceSerializer(face).data, 201)

    @extend_schema(request={"application/json": FaceBoxSerializer})
    def partial_update(self, request: Request, pk: int) -> Response:
        """Settles which face is meant: one of the candidates, or a box that the user drew."""
        face = self.get_object()
        if face.state == Face.State.CHECKING:
            raise UserError(f"{face.name} is still being checked. Try again in a moment.")
        settle(face, **self.parse(FaceBoxSerializer, request.data))
        return self.retrieve(request)

    def perform_destroy(self, instance: Face) -> None:
        delete_face(instance)

    @answers_with_file("image/jpeg")
    @action(detail=True)
    def picture(self, request: Request, pk: int) -> HttpResponse:
        return send_file(self.get_object().picture, "image/jpeg")

    @answers_with_file("image/jpeg")
    @action(detail=True)
    def portrait(self, request: Request, pk: int) -> HttpResponse:
        return send_file(self.get_object().portrait, "image/jpeg")
