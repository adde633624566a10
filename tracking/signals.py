"""Keeps jobs, predictions and cached analyses in step with the rows that own them."""

import shutil
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from annotations.bin import erasing
from annotations.cast import characters_merged
from annotations.jobs.control import cancel
from annotations.models import Character, Project, Timeline, Video
from tracking.engine.cache import forget_tuning
from tracking.models import Run
from tracking.runs import follow_merge, forget_lost_faces, forget_unused_analysis


@receiver(post_delete, sender=Run)
def cancel_job_and_delete_results(instance: Run, **kwargs: Any) -> None:
    cancel(instance.job_id)
    transaction.on_commit(partial(shutil.rmtree, instance.folder, ignore_errors=True))
    if instance.timeline_id:
        Timeline.objects.filter(pk=instance.timeline_id).delete()


@receiver(post_delete, sender=Video)
def forget_analysis(instance: Video, **kwargs: Any) -> None:
    if instance.sha256:
        transaction.on_commit(partial(forget_unused_analysis, instance.sha256))


@receiver(erasing)
def forget_what_was_learnt(project: Project, **kwargs: Any) -> None:
    """Faces from one video may have tuned the weights for any other, or have been given to its runs."""
    transaction.on_commit(partial(forget_lost_faces, project.pk))
    for sha256 in (
        Video.with_binned.filter(project=project).exclude(sha256="").values_list("sha256", flat=True)
    ):
        transaction.on_commit(partial(forget_tuning, sha256))


@receiver(characters_merged)
def rename_in_runs_and_test_sets(old: Character, new: Character, **kwargs: Any) -> None:
    follow_merge(old, new)
