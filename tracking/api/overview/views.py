from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberViewSet, signed_in
from annotations.api.files import answers_with_file
from annotations.formats.spreadsheets import csv_bytes
from annotations.models import Project, Video
from annotations.teamwork.secrecy import videos_marked_alone
from tracking.api.overview import answers, questions
from tracking.engine.settings import RunSettings
from tracking.overview import tables
from tracking.overview.batches import cancel_runs, run_on_all
from tracking.overview.comparison import compare_setups
from tracking.overview.progress import describe_video
from tracking.overview.scope import Scope
from tracking.overview.screen_time import listed, screen_time
from tracking.overview.search import Found, search
from tracking.overview.survey import Entry, choose_basis, survey


class OverviewViewSet(MemberViewSet[Project]):
    """Each table is served as JSON, and under `csv/` for a spreadsheet."""

    queryset = Project.objects.all()
    reviewers_may = ("runs", "cancel_runs")

    @extend_schema(parameters=[questions.RevealFilter], responses=answers.OverviewSerializer)
    @action(detail=True)
    def overview(self, request: Request, pk: int) -> Response:
        """Every video, with its state, the score of its last run, and what its figures can rest on."""
        cast = self.get_object().characters.values("id", "name", "colour")
        return Response({"videos": self._videos(), "characters": list(cast)})

    @extend_schema(parameters=[questions.RevealFilter])
    @answers_with_file("text/csv")
    @action(detail=True, url_path="overview/csv")
    def overview_csv(self, request: Request, pk: int) -> HttpResponse:
        return self._csv("videos", tables.video_rows(self._videos()))

    @extend_schema(parameters=[questions.ComparisonFilter], responses=answers.MethodComparisonSerializer)
    @action(detail=True)
    def comparison(self, request: Request, pk: int) -> Response:
        """A row for each method and its settings, and a column for each video that has ground truth."""
        return Response(compare_setups(self._survey(), **self._shown(questions.ComparisonFilter)))

    @extend_schema(parameters=[questions.ComparisonFilter])
    @answers_with_file("text/csv")
    @action(detail=True, url_path="comparison/csv")
    def comparison_csv(self, request: Request, pk: int) -> HttpResponse:
        entries, asked = self._survey(), self._shown(questions.ComparisonFilter)
        return self._csv(
            "methods", tables.comparison_rows(compare_setups(entries, **asked), asked["measure"])
        )

    @extend_schema(parameters=[questions.ScopeFilter], responses=answers.ScreenTimeSerializer)
    @action(detail=True, url_path="screen-time")
    def screen_time(self, request: Request, pk: int) -> Response:
        """Seconds on screen, for each character in each video."""
        time = screen_time(scope := self._scope())
        return Response({**scope.describe(), "characters": time.characters, "seconds": listed(time.seconds)})

    @extend_schema(parameters=[questions.ScopeFilter])
    @answers_with_file("text/csv")
    @action(detail=True, url_path="screen-time/csv")
    def screen_time_csv(self, request: Request, pk: int) -> HttpResponse:
        scope = self._scope()
        return self._csv("screen-time", tables.screen_time_rows(scope, screen_time(scope)))

    @extend_schema(parameters=[questions.ScopeFilter], responses=answers.TogetherSerializer)
    @action(detail=True)
    def together(self, request: Request, pk: int) -> Response:
        """Seconds on screen together, for each two characters."""
        time = screen_time(scope := self._scope())
        return Response({**scope.describe(), "characters": time.characters, "seconds": listed(time.together)})

    @extend_schema(parameters=[questions.ScopeFilter])
    @answers_with_file("text/csv")
    @action(detail=True, url_path="together/csv")
    def together_csv(self, request: Request, pk: int) -> HttpResponse:
        scope = self._scope()
        return self._csv("together", tables.together_rows(scope, screen_time(scope)))

    @extend_schema(parameters=[questions.SearchPageFilter], responses=answers.SearchResultsSerializer)
    @action(detail=True)
    def search(self, request: Request, pk: int) -> Response:
        """The ranges of frames in which some characters are on screen and others are not."""
        project, asked = self.get_object(), self._asked(questions.SearchPageFilter)
        end = asked.pop("page") * questions.RESULTS_PER_PAGE
        scope, found = self._search(project, asked)
        results = list(found.results(slice(end - questions.RESULTS_PER_PAGE, end)))
        return Response(
            {**scope.describe(), "count": len(found.table), "seconds": found.seconds, "results": results}
        )

    @extend_schema(parameters=[questions.SearchFilter])
    @answers_with_file("text/csv")
    @action(detail=True, url_path="search/csv")
    def search_csv(self, request: Request, pk: int) -> HttpResponse:
        scope, found = self._search(self.get_object(), self._asked(questions.SearchFilter))
        return self._csv("search", tables.search_rows(scope, found))

    @extend_schema(request=questions.RunOnAllSerializer, responses=answers.RunsStartedSerializer)
    @action(detail=True, methods=["post"])
    def runs(self, request: Request, pk: int) -> Response:
        """Starts a run on every video that can have one, and says why the others can't."""
        project, asked = self.get_object(), self.parse(questions.RunOnAllSerializer, request.data)
        return Response(run_on_all(project, RunSettings(**asked.get("settings", {})), asked["again"]))

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"], url_path="runs/cancel")
    def cancel_runs(self, request: Request, pk: int) -> Response:
        """Stops every run that is waiting or under way."""
        cancel_runs(self.get_object())
        return Response(status=204)

    def _asked(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        return self.parse(serializer, self.request.query_params)

    def _shown(self, serializer: type[questions.RevealFilter]) -> dict[str, Any]:
        """As in the workspace, the sample has nothing to keep from anyone."""
        asked = self._asked(serializer)
        return asked | {"reveal": asked["reveal"] or self.get_object().synthetic}

    def _survey(self) -> list[Entry]:
        """A score against ground truth tells of it, so there is none where that is kept from the user."""
        entries, alone = survey(self.get_object()), set(videos_marked_alone(signed_in(self.request)))
        for entry in entries:
            if entry.id in alone:
                entry.sources = [each._replace(truth_origin="") for each in entry.sources]
        return entries

    def _videos(self) -> list[dict[str, Any]]:
        entries, asked = self._survey(), self._shown(questions.RevealFilter)
        return [describe_video(entry, **asked) for entry in entries]

    def _scope(self) -> Scope:
        return self._unspoilt(Scope.of(self.get_object(), **self._asked(questions.ScopeFilter)))

    def _search(self, project: Project, asked: dict[str, Any]) -> tuple[Scope, Found]:
        scope = self._unspoilt(Scope.of(project, asked.pop("video", None), asked.pop("rests_on", None)))
        return scope, search(scope, **asked)

    def _unspoilt(self, scope: Scope) -> Scope:
        for video in scope.bases.keys() & set(videos_marked_alone(signed_in(self.request))):
            scope.leave_out(scope.bases[video][0], "You have yet to submit your own marks for it.")
        return scope

    def _csv(self, title: str, rows: tables.Rows) -> HttpResponse:
        stem = slugify(self.get_object().name, allow_unicode=True) or "project"
        headers = {"Content-Disposition": str(content_disposition_header(True, f"{stem}-{title}.csv"))}
        return HttpResponse(csv_bytes(rows), content_type="text/csv; charset=utf-8", headers=headers)


class BasisViewSet(MemberViewSet[Video]):
    queryset = Video.objects.all()
    reviewers_may = ("basis",)

    @extend_schema(request=questions.ChosenBasisSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def basis(self, request: Request, pk: int) -> Response:
        """Chooses the timeline that the video's screen time and search results rest on, for all members."""
        choose_basis(self.get_object(), **self.parse(questions.ChosenBasisSerializer, request.data))
        return Response(status=204)
