from django.urls import path
from rest_framework.routers import SimpleRouter

from tracking.api import (
    answers,
    confirmed_faces,
    corrections,
    discoveries,
    exports,
    groups,
    imports,
    methods,
    mot,
    reasons,
    runs,
)
from tracking.api.overview import views as overview

router = SimpleRouter(use_regex_path=False)
router.register("discoveries", discoveries.DiscoveryViewSet)
router.register("groups", groups.FaceGroupViewSet)
router.register("appearances", groups.AppearanceViewSet)
router.register("exports", exports.ExportViewSet)
router.register("imports", imports.ImportViewSet)
router.register("runs", runs.RunViewSet)
router.register("runs", reasons.ReasonViewSet, "reason")
router.register("corrections", corrections.CorrectionViewSet)
router.register("answers", answers.AnswerViewSet)
router.register("projects", overview.OverviewViewSet, basename="overview")
router.register("videos", overview.BasisViewSet, basename="basis")
router.register("runs", mot.MotViewSet, basename="mot")
router.register("videos", confirmed_faces.TestSetViewSet, basename="test-set")

urlpatterns = [path("methods/", methods.MethodsView.as_view()), *router.urls]
