from django.urls import path
from rest_framework.routers import SimpleRouter

from annotations.api import (
    characters,
    comparisons,
    edits,
    exchange,
    faces,
    jobs,
    projects,
    session,
    shots,
    timelines,
    tokens,
    uploads,
    video_timelines,
    videos,
)

router = SimpleRouter(use_regex_path=False)
router.register("projects", projects.ProjectViewSet)
router.register("uploads", uploads.UploadViewSet)
router.register("videos", videos.VideoViewSet)
router.register("videos", shots.ShotViewSet, "shot")
router.register("characters", characters.CharacterViewSet)
router.register("faces", faces.FaceViewSet)
router.register("timelines", timelines.TimelineViewSet)
router.register("timelines", edits.EditViewSet, "edit")
router.register("timelines", exchange.ExchangeViewSet, "exchange")
router.register("tokens", tokens.TokenViewSet)
router.register("timelines", comparisons.ComparisonViewSet, "comparison")
router.register("videos", video_timelines.VideoTimelinesViewSet, "video-timeline")
router.register("jobs", jobs.JobViewSet)

urlpatterns = [
    path("session/", session.SessionView.as_view()),
    path("first-account/", session.FirstAccountView.as_view()),
    path("formats/", exchange.FormatsView.as_view()),
    path("formats/json/schema/", exchange.TimelineSchemaView.as_view()),
    *router.urls,
]
