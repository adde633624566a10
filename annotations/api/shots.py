"""A video's shots: its cuts, pictures of its frames, and which shots look alike."""

import io
from itertools import pairwise
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from PIL import Image
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberViewSet
from annotations.cuts import cuts_of
from annotations.media.cameras import same_camera
from annotations.media.proxy import LONGEST_SIDE
from annotations.media.stills import Stills, stills_of
from annotations.models import Cuts, Video
from annotations.timeline.slots import Slot
from annotations.videos import require_frame, require_ready


class CutsSerializer(serializers.Serializer[Cuts]):
    version = serializers.IntegerField()
    frames = serializers.ListField(
        child=serializers.IntegerField(), help_text="The first frame of each shot but the first."
    )
    detected_until = serializers.IntegerField(
        allow_null=True, help_text="While the video is part analysed, the first frame that is not."
    )


class FrameFilter(serializers.Serializer[Any]):
    frame = serializers.IntegerField(min_value=0)


class StillFilter(FrameFilter):
    size = serializers.IntegerField(
        min_value=16, max_value=LONGEST_SIDE, default=640, help_text="The longest side, in pixels."
    )


class ShotSerializer(serializers.Serializer[Slot]):
    start = serializers.IntegerField()
    end = serializers.IntegerField()


def _stills(video: Video) -> Stills:
    require_ready(video)
    return stills_of(video.played, video.folder / Video.TIMESTAMPS)


class ShotViewSet(MemberViewSet[Video]):
    queryset = Video.objects.select_related("job")
    pagination_class = None

    @extend_schema(responses=CutsSerializer)
    @action(detail=True)
    def cuts(self, request: Request, pk: int) -> Response:
        """As detected and then corrected. An edit of any of the video's timelines can correct them."""
        return Response(CutsSerializer(cuts_of(self.get_object())).data)

    @extend_schema(parameters=[StillFilter], responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    @action(detail=True)
    def still(self, request: Request, pk: int) -> HttpResponse:
        stills = _stills(self.get_object())
        wanted = self.parse(StillFilter, request.query_params)
        file = io.BytesIO()
        Image.fromarray(stills.rgb(wanted["frame"], wanted["size"])).save(file, "JPEG", quality=85)
        return HttpResponse(file.getvalue(), "image/jpeg", headers={"Cache-Control": "private, max-age=3600"})

    @extend_schema(parameters=[FrameFilter], responses=ShotSerializer(many=True))
    @action(detail=True, url_path="same-camera")
    def same_camera(self, request: Request, pk: int) -> Response:
        """Recent shots that look like the one that holds `frame`, the latest first."""
        video = self.get_object()
        stills, frame = _stills(video), self.parse(FrameFilter, request.query_params)["frame"]
        require_frame(video, frame)
        shots = map(Slot._make, pairwise([0, *cuts_of(video).frames, stills.clock.frames]))
        *earlier, shot = (each for each in shots if each.start <= frame)
        return Response([each._asdict() for each in same_camera(stills, shot, earlier)])
