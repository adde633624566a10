"""Running one method on every video of a project."""

from dataclasses import replace
from typing import Any

from django.db import transaction

from annotations.errors import UserError
from annotations.jobs.control import abandon
from annotations.models import Job, Project
from tracking.engine.settings import RunSettings
from tracking.models import Run
from tracking.runs import start_run


@transaction.atomic
def run_on_all(project: Project, settings: RunSettings, again: bool = False) -> dict[str, Any]:
    """A video that is waiting for these settings is skipped; so is one that has had them, unless `again`."""
    states = (*Job.UNFINISHED, *([] if again else [Job.State.DONE]))
    earlier = Run.objects.filter(video__project=project, method=settings.method, job__state__in=states)
    had = {run.video_id for run in earlier if not run.query and _same(run.settings, settings)}
    started, skipped = [], []
    for video in project.videos.select_related("job"):
        try:
            if video.pk in had:
                raise UserError(f"{video.name} already has a run with these settings.")
            started.append(start_run(video, settings).pk)
        except UserError as error:
            skipped.append({"video": video.pk, "name": video.name, "reason": str(error)})
    return {"started": started, "skipped": skipped}


def _same(had: RunSettings, asked: RunSettings) -> bool:
    # A finished run records what "auto" came to.
    if asked.finetune == "auto" and had.finetune != "off":
        had = replace(had, finetune="auto")
    return had.in_use() == asked.in_use()


def cancel_runs(project: Project) -> None:
    abandon(project.jobs.filter(kind=Job.Kind.TRACK), Job.State.CANCELLED)
