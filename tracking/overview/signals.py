from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from tracking.models import Run
from tracking.overview.digests import refresh


@receiver(post_save, sender=Run)
def digest_prediction(instance: Run, **kwargs: Any) -> None:
    """In the worker, or else the first page after a night of runs would have them all to digest."""
    if instance.timeline_id:
        transaction.on_commit(partial(refresh, video=instance.video_id), robust=True)
