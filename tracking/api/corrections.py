"""Corrections of runs. A correction has the id of its timeline, which is edited like any other."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberRelatedField, MemberViewSet, signed_in
from annotations.api.jobs import JobSerializer
from tracking.api.answers import AnswerSerializer, RangeAnswerSerializer, TrackAnswerSerializer
from tracking.api.boxes import BoxTrackSerializer, FrameRangeSerializer, describe_tracks
from tracking.engine.box_tracks import BoxTracks
from tracking.models import Run
from tracking.review.correcting import answer_range, follow_answers, name_track, start_correction
from tracking.review.models import Correction
from tracking.review.promoting import promote
from tracking.review.questions import open_questions
from tracking.run_files import boxes_between


class QuestionSerializer(serializers.Serializer[Any]):
    """Is the character on screen for most of these frames?"""

    character = serializers.IntegerField()
    start = serializers.IntegerField(source="frames.start")
    end = serializers.IntegerField(source="frames.end")
    track = serializers.IntegerField(allow_null=True, help_text="The box that is, or may be, theirs.")


class CorrectionSerializer(serializers.ModelSerializer[Correction]):
    """While `job` is unfinished there are no questions, and the boxes lag behind the answers."""

    id = serializers.IntegerField(source="pk", read_only=True)
    run = serializers.IntegerField(source="run_id", read_only=True, allow_null=True)
    job = JobSerializer(read_only=True, allow_null=True)
    spreads = serializers.BooleanField(read_only=True, help_text="False if an answer changes only itself.")
    boxes = serializers.CharField(read_only=True, help_text="Changes whenever the boxes do.")
    questions = serializers.SerializerMethodField()

    class Meta:
        model = Correction
        fields = ("id", "run", "job", "spreads", "boxes", "questions")

    @extend_schema_field(QuestionSerializer(many=True))
    def get_questions(self, correction: Correction) -> Any:
        return QuestionSerializer(open_questions(correction), many=True).data


class NewCorrectionSerializer(serializers.Serializer[Any]):
    run = MemberRelatedField(queryset=Run.objects.all())


class PromotionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="Of the ground truth.")
    earlier = serializers.IntegerField(
        source="earlier.pk", allow_null=True, help_text="The timeline that keeps what the ground truth held."
    )


@extend_schema(parameters=[OpenApiParameter("id", int, OpenApiParameter.PATH)])
class CorrectionViewSet(mixins.RetrieveModelMixin, mixins.DestroyModelMixin, MemberViewSet[Correction]):
    queryset = Correction.objects.select_related("timeline__video", "run", "job")
    serializer_class = CorrectionSerializer
    lookup_url_kwarg = "id"
    annotators_may = ("create", "prepare", "answer", "name_track")
    reviewers_may = ("promote", "destroy")

    @extend_schema(
        request=NewCorrectionSerializer,
        responses={201: CorrectionSerializer},
        parameters=[OpenApiParameter("id", location=OpenApiParameter.PATH, exclude=True)],
    )
    def create(self, request: Request) -> Response:
        """Copies a finished run's prediction into a new timeline. The run stays as it was."""
        run = self.parse(NewCorrectionSerializer, request.data)["run"]
        return Response(CorrectionSerializer(start_correction(run, signed_in(request))).data, 201)

    def perform_destroy(self, instance: Correction) -> None:
        instance.timeline.delete()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def prepare(self, request: Request, id: int) -> Response:
        """Chooses the questions again, which also has a worker load the run before the first answer."""
        correction = self.get_object()
        if not (correction.job and correction.job.unfinished):
            follow_answers(correction)
        return self.retrieve(request)

    @extend_schema(request=RangeAnswerSerializer, responses={202: AnswerSerializer})
    @action(detail=True, methods=["post"])
    def answer(self, request: Request, id: int) -> Response:
        """Says that a character is, or is not, on screen for most of some frames."""
        correction, said = self.get_object(), self.parse(RangeAnswerSerializer, request.data)
        return Response(AnswerSerializer(answer_range(correction, signed_in(request), **said)).data, 202)

    @extend_schema(request=TrackAnswerSerializer, responses={202: AnswerSerializer})
    @action(detail=True, methods=["post"], url_path="name-track")
    def name_track(self, request: Request, id: int) -> Response:
        """Says who the person in a box is."""
        correction, said = self.get_object(), self.parse(TrackAnswerSerializer, request.data)
        return Response(AnswerSerializer(name_track(correction, signed_in(request), **said)).data, 202)

    @extend_schema(parameters=[FrameRangeSerializer], responses=BoxTrackSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def boxes(self, request: Request, id: int) -> Response:
        """The run's boxes, named as the answers have it."""
        correction, frames = self.get_object(), self.parse(FrameRangeSerializer, request.query_params)
        run, file = correction.run, correction.boxes_file
        return Response(describe_tracks(boxes_between(run, **frames, file=file) if run else BoxTracks()))

    @extend_schema(request=None, responses=PromotionSerializer)
    @action(detail=True, methods=["post"])
    def promote(self, request: Request, id: int) -> Response:
        """Makes it the ground truth where it is done, or everywhere if nothing is marked done."""
        return Response(PromotionSerializer(promote(self.get_object().timeline, signed_in(request))).data)
