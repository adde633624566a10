"""Keeps jobs and predictions in step with the runs that own them."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from annotations.jobs.control import cancel
from annotations.models import Timeline
from tracking.models import Run


@receiver(post_delete, sender=Run)
def cancel_job_and_delete_prediction(instance: Run, **kwargs: Any) -> None:
    cancel(instance.job_id)
    if instance.timeline_id:
        Timeline.objects.filter(pk=instance.timeline_id).delete()
