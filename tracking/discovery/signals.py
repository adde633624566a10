"""Keeps discoveries in step with their videos and characters."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from annotations.cast import characters_merged
from annotations.jobs.control import cancel
from annotations.models import Character, Video
from annotations.videos import video_prepared
from tracking.discovery.models import Discovery
from tracking.discovery.starting import start_discovery


@receiver(video_prepared)
def analyse_new_video(video: Video, **kwargs: Any) -> None:
    start_discovery(video)


@receiver(post_delete, sender=Discovery)
def cancel_analysis(instance: Discovery, **kwargs: Any) -> None:
    cancel(instance.job_id)


@receiver(characters_merged)
def rename_groups(old: Character, new: Character, **kwargs: Any) -> None:
    old.face_groups.update(character=new, made_character=False, joined_cast=False)
