from django.urls import path
from rest_framework.routers import SimpleRouter

from annotations.api import (
    approval,
    assignments,
    bin,
    characters,
    comments,
    comparisons,
    edits,
    faces,
    formats,
    jobs,
    links,
    members,
    projects,
    session,
    shots,
    timeline_import,
    timelines,
    tokens,
    uploads,
    video_timelines,
    videos,
    workers,
)

router = SimpleRouter(use_regex_path=False)
router.register("projects", projects.ProjectViewSet)
router.register("members", members.MembershipViewSet)
router.register("invitations", members.InvitationViewSet)
router.register("assignments", assignments.AssignmentViewSet, "assignment")
router.register("timelines", approval.ApprovalViewSet, "approval")
router.register("videos", approval.AgreementViewSet, "agreement")
router.register("comments", comments.CommentViewSet)
router.register("bin/projects", bin.BinnedProjectViewSet, "binned-project")
router.register("bin/videos", bin.BinnedVideoViewSet, "binned-video")
router.register("uploads", uploads.UploadViewSet)
router.register("videos", videos.VideoViewSet)
router.register("videos", shots.ShotViewSet, "shot")
router.register("characters", characters.CharacterViewSet)
router.register("faces", faces.FaceViewSet)
router.register("timelines", timelines.TimelineViewSet)
router.register("timelines", edits.EditViewSet, "edit")
router.register("timelines", timeline_import.TimelineImportViewSet, "timeline-import")
router.register("timelines", formats.TimelineExportViewSet, "timeline-export")
router.register("tokens", tokens.TokenViewSet)
router.register("timelines", comparisons.ComparisonViewSet, "comparison")
router.register("videos", video_timelines.VideoTimelinesViewSet, "video-timeline")
router.register("jobs", jobs.JobViewSet)
router.register("workers", workers.WorkerViewSet)

urlpatterns = [
    path("session/", session.SessionView.as_view()),
    path("session/password/", session.PasswordView.as_view()),
    path("join/", links.JoinView.as_view()),
    path("join/about/", links.InvitedView.as_view()),
    path("join/account/", links.NewcomerView.as_view()),
    path("reset/", links.ResetView.as_view()),
    path("reset/about/", links.ResetAccountView.as_view()),
    path("first-account/", session.FirstAccountView.as_view()),
    path("formats/", formats.FormatsView.as_view()),
    path("formats/json/schema/", formats.TimelineSchemaView.as_view()),
    *router.urls,
]
