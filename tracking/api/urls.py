from django.urls import path
from rest_framework.routers import SimpleRouter

from tracking.api import methods, runs

router = SimpleRouter(use_regex_path=False)
router.register("runs", runs.RunViewSet)

urlpatterns = [path("methods/", methods.MethodsView.as_view()), *router.urls]
