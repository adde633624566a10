"""The Celery app, through which every process sends and receives job ids."""

from celery import Celery

app = Celery("victer")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["annotations", "tracking"])
app.set_default()
