"""The Celery app, through which every process sends and receives job ids."""

from typing import Any

from celery import Celery
from celery.signals import setup_logging

app = Celery("victer")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["annotations", "tracking"])
app.set_default()


def keep_our_logging(**kwargs: Any) -> None:
    """With no receiver, Celery would set the level and take over the standard streams."""


setup_logging.connect(keep_our_logging)
