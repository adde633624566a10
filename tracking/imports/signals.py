"""Keeps what was imported in step with its videos, characters and jobs."""

from typing import Any

from django.dispatch import receiver

from annotations.cast import characters_merged
from annotations.jobs.control import job_abandoned
from annotations.models import Character, Job, Video
from annotations.timeline.clock import FrameClock
from annotations.videos import video_prepared, video_probed
from tracking.imports.models import ImportedFile
from tracking.imports.waiting import place_waiting_files, waiting_times


@receiver(video_probed)
def refuse_a_video_that_the_times_do_not_fit(video: Video, clock: FrameClock, **kwargs: Any) -> None:
    waiting_times(video, clock)


@receiver(video_prepared)
def place_times(video: Video, **kwargs: Any) -> None:
    place_waiting_files(video)


@receiver(characters_merged)
def rename_in_imported_files(old: Character, new: Character, **kwargs: Any) -> None:
    ImportedFile.objects.filter(character=old).update(character=new)


@receiver(job_abandoned)
def remove_half_loaded_archive(job: Job, **kwargs: Any) -> None:
    if job.kind == Job.Kind.IMPORT:
        job.drafts.all().delete()
