"""The one export that needs a run's boxes."""

from dataclasses import replace

from django.http import HttpResponse
from rest_framework import exceptions
from rest_framework.decorators import action
from rest_framework.request import Request

from annotations.api.access import MemberViewSet
from annotations.api.files import answers_with_file
from annotations.api.formats import ZIP, download
from annotations.exchange import cast_of, document_of
from annotations.formats.table import FORMATS
from tracking.models import Run
from tracking.run_files import boxes_between


class MotViewSet(MemberViewSet[Run]):
    queryset = Run.objects.select_related("timeline__video")

    @answers_with_file(ZIP)
    @action(detail=True)
    def mot(self, request: Request, pk: int) -> HttpResponse:
        """The named boxes of every frame, as MOTChallenge's gt.txt, zipped with the ids' names."""
        run = self.get_object()
        if not run.timeline or not (run.folder / Run.BOXES).exists():
            raise exceptions.NotFound("This run has no boxes. It gets them when it finishes.")
        document, cast = document_of(run.timeline), cast_of(run.timeline)
        lanes = [replace(lane, number=each.pk) for lane, each in zip(document.lanes, cast, strict=True)]
        boxes = boxes_between(run, 0, document.video.clock.frames)
        return download(FORMATS["mot"], replace(document, lanes=lanes, boxes=boxes), run.timeline.kind)
