from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from victer_web import metrics, pages

urlpatterns = [
    path("healthz", pages.health),
    path("metrics", metrics.metrics),
    path("api/schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(template_name="api_docs.html")),
    path("api/", include("annotations.api.urls")),
    path("api/", include("tracking.api.urls")),
    re_path(r"^(?!api/|ws/|static/)", pages.front_end),
]

handler400 = pages.bad_request
handler404 = pages.not_found
handler500 = pages.server_error
