"""What the server tells Prometheus, and its log of requests."""

import logging
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterator

from django.conf import settings
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.exposition import generate_latest
from prometheus_client.registry import Collector

from annotations.jobs import QUEUES
from annotations.jobs.heartbeat import heard_within
from annotations.models import Job, Worker

logger = logging.getLogger("victer_web.requests")

METHODS = ("GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE")


class _StoredState(Collector):
    """Read from the database at each scrape, so workers need no port of their own."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        jobs = GaugeMetricFamily("victer_jobs", "Jobs, by kind and state.", labels=["kind", "state"])
        rows = Job.objects.values_list("kind", "state").annotate(Count("pk"))
        counts = {(kind, state): count for kind, state, count in rows}
        for kind in Job.Kind.values:
            for state in Job.State.values:
                jobs.add_metric([kind, state], counts.get((kind, state), 0))
        yield jobs

        workers = GaugeMetricFamily("victer_workers", "Workers that are alive, by queue.", labels=["queue"])
        alive = Counter(Worker.objects.filter(heard_within()).values_list("queue", flat=True))
        for queue in QUEUES:
            workers.add_metric([queue], alive[queue])
        yield workers

        free = shutil.disk_usage(settings.DATA_DIR).free
        yield GaugeMetricFamily("victer_disk_free_bytes", "Free space in the data folder.", free)


_registry = CollectorRegistry()
_registry.register(_StoredState())
ProcessCollector(registry=_registry)
_seconds = Histogram(
    "victer_request_seconds", "Time to answer a request.", ["method", "route", "status"], registry=_registry
)


def observe_requests(answer: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. It goes by route and not by path, since a path may hold a secret."""

    def observed(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = answer(request)
        seconds, status = time.perf_counter() - started, response.status_code
        method = request.method if request.method in METHODS else "other"
        route = request.resolver_match.route if request.resolver_match else ""
        route = f"/{route}" if route[:1].isalpha() else "other"
        _seconds.labels(method, route, status).observe(seconds)
        facts = {"method": method, "route": route, "status": status, "seconds": round(seconds, 4)}
        facts["client"] = request.META.get("REMOTE_ADDR")
        logger.info("%s %s %s", method, route, status, extra=facts)
        return response

    return observed


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """To anyone without the token, there is no such page."""
    token = settings.METRICS_TOKEN
    if not token or not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        raise Http404
    return HttpResponse(generate_latest(_registry), content_type=CONTENT_TYPE_LATEST)
