"""Keeps files and jobs in step with the rows that own them, however those rows are deleted."""

import shutil
from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from annotations.accounts.first_account import adopt_ownerless_projects
from annotations.jobs.control import cancel, job_abandoned
from annotations.models import Face, Job, Upload, User, Video


def _remove_on_commit(folder: Path) -> None:
    transaction.on_commit(partial(shutil.rmtree, folder, ignore_errors=True))


@receiver(pre_delete, sender=Video)
@receiver(pre_delete, sender=Face)
def cancel_job_and_remove_files(instance: Video | Face, **kwargs: Any) -> None:
    cancel(instance.job_id)
    _remove_on_commit(instance.folder)


@receiver(post_delete, sender=Upload)
def remove_partial_file(instance: Upload, **kwargs: Any) -> None:
    transaction.on_commit(partial(instance.path.unlink, missing_ok=True))


@receiver(job_abandoned)
def remove_unusable_video(job: Job, **kwargs: Any) -> None:
    if video := Video.objects.filter(job=job).first():
        _remove_on_commit(video.folder)


@receiver(post_save, sender=User)
def welcome_first_account(created: bool, **kwargs: Any) -> None:
    if created and User.objects.count() == 1:
        adopt_ownerless_projects()
