"""Keeps files, jobs and casts in step with their rows, however those rows are made or deleted."""

import shutil
from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models.signals import m2m_changed, post_delete, post_save, pre_delete
from django.dispatch import receiver

from annotations.accounts.first_account import adopt_ownerless_projects
from annotations.character_keys import ensure_key
from annotations.jobs.control import OUR_FAULTS, cancel, job_abandoned
from annotations.models import Character, Face, Job, Upload, User, Video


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
    if job.error not in OUR_FAULTS and (video := Video.objects.filter(job=job).first()):
        _remove_on_commit(video.folder)


@receiver(post_save, sender=User)
def welcome_first_account(created: bool, **kwargs: Any) -> None:
    if created and User.objects.count() == 1:
        adopt_ownerless_projects()


@receiver(post_save, sender=Video)
def cast_the_regulars(instance: Video, created: bool, **kwargs: Any) -> None:
    if created:
        instance.cast.add(*instance.project.characters.filter(regular=True))


@receiver(post_save, sender=Character)
def cast_new_character(instance: Character, created: bool, **kwargs: Any) -> None:
    if created:
        ensure_key(instance)
        if instance.regular:
            instance.videos.add(*Video.with_binned.filter(project=instance.project))


@receiver(m2m_changed, sender=Character.videos.through)
def give_newcomers_keys(instance: Character | Video, action: str, pk_set: set[int], **kwargs: Any) -> None:
    if action == "post_add" and pk_set:
        joined = [instance] if isinstance(instance, Character) else Character.objects.filter(pk__in=pk_set)
        for character in reversed(joined):
            ensure_key(character)
