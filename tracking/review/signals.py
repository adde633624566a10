"""Keeps corrections in step with their edits, runs and characters."""

import shutil
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from annotations.cast import characters_merged
from annotations.jobs.control import cancel
from annotations.models import Character, Edit
from tracking.review.correcting import follow_answers, keep_pictures_in_step
from tracking.review.models import Answer, Correction


@receiver(post_save, sender=Edit)
def follow_changed_answers(instance: Edit, created: bool, **kwargs: Any) -> None:
    changed = instance.before.get("answers", []) + instance.after.get("answers", [])
    if created and changed and (correction := Correction.objects.filter(pk=instance.timeline_id).first()):
        keep_pictures_in_step(correction, changed)
        follow_answers(correction)


@receiver(post_delete, sender=Correction)
def cancel_job_and_delete_boxes(instance: Correction, **kwargs: Any) -> None:
    if instance.job_id:
        cancel(instance.job_id)
    transaction.on_commit(partial(shutil.rmtree, instance.folder, ignore_errors=True))


@receiver(post_delete, sender=Answer)
def cancel_spreading(instance: Answer, **kwargs: Any) -> None:
    cancel(instance.job_id)


@receiver(characters_merged)
def rename_in_answers(old: Character, new: Character, **kwargs: Any) -> None:
    Answer.objects.filter(character=old).update(character=new)
