"""Keeps jobs, predictions and cached analyses in step with the rows that own them."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from annotations.jobs.control import cancel
from annotations.models import Timeline, Video
from tracking.models import Run
from tracking.runs import forget_unused_analysis


@receiver(post_delete, sender=Run)
def cancel_job_and_delete_prediction(instance: Run, **kwargs: Any) -> None:
    cancel(instance.job_id)
    if instance.timeline_id:
        Timeline.objects.filter(pk=instance.timeline_id).delete()


@receiver(post_delete, sender=Video)
def forget_analysis(instance: Video, **kwargs: Any) -> None:
    if instance.sha256:
        transaction.on_commit(partial(forget_unused_analysis, instance.sha256))
