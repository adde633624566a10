from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberViewSet, signed_in
from annotations.models import Video
from tracking.api.recognition import PlaceSerializer
from tracking.confirmed_faces import change_test_set
from tracking.models import ConfirmedFace

MAX_FACES = 2000


class ConfirmedFaceSerializer(PlaceSerializer):
    character = serializers.IntegerField(
        source="character_id", allow_null=True, help_text="Null for a stranger."
    )


class TestSetSerializer(serializers.Serializer[Video]):
    faces = ConfirmedFaceSerializer(source="test_set", many=True)


class TestSetChangeSerializer(serializers.Serializer[Any]):
    put = serializers.ListField(child=ConfirmedFaceSerializer(), max_length=MAX_FACES, default=list)
    delete = serializers.ListField(child=PlaceSerializer(), max_length=MAX_FACES, default=list)


class TestSetViewSet(MemberViewSet[Video]):
    queryset = Video.objects.select_related("job", "project")
    serializer_class = TestSetSerializer
    annotators_may = ("change",)

    @action(detail=True, url_path="test-set")
    def test_set(self, request: Request, pk: int) -> Response:
        """The faces whose names a person has confirmed. Every run on the video is measured on them."""
        return Response(TestSetSerializer(self.get_object()).data)

    @extend_schema(request=TestSetChangeSerializer)
    @test_set.mapping.patch
    def change(self, request: Request, pk: int) -> Response:
        """Confirms the faces in `put` and takes out those in `delete`: all of them, or none."""
        video = self.get_object()
        form = self.parse(TestSetChangeSerializer, request.data)
        put = [ConfirmedFace(**face) for face in form["put"]]
        delete = [(place["frame"], place["box"]) for place in form["delete"]]
        change_test_set(video, signed_in(request), put, delete)
        return Response(TestSetSerializer(video).data)
