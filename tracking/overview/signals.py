from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from annotations.models import Video
from annotations.videos import video_prepared
from tracking.models import Run
from tracking.overview.digests import refresh


@receiver(post_save, sender=Run)
def digest_prediction(instance: Run, **kwargs: Any) -> None:
    """In the worker, or else the first page after a night of runs would have them all to digest."""
    if instance.timeline_id:
        transaction.on_commit(partial(refresh, video=instance.video_id), robust=True)


@receiver(video_prepared)
def digest_ground_truth(video: Video, **kwargs: Any) -> None:
    """A dataset's videos come with theirs."""
    transaction.on_commit(partial(refresh, video=video.pk), robust=True)
