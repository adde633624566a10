"""The models that a worker keeps loaded from one job to the next."""

from dataclasses import asdict
from functools import lru_cache

import numpy as np
from django.conf import settings

from annotations.jobs.lease import Lease
from tracking.engine.models.choice import ModelChoice, choose_models, stored_choice
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.pictures import find_faces


@lru_cache(maxsize=1)
def _toolkit(choice: ModelChoice) -> Toolkit:
    return Toolkit(choice, settings.DEVICE)


def toolkit_for(lease: Lease) -> Toolkit:
    """Uses the job's own choice of models. A job that was started before there was one makes it."""
    if not lease.job.arguments.get("models"):
        lease.remember(models=asdict(choose_models(progress=lease.progress)))
    toolkit = _toolkit(ModelChoice(**lease.job.arguments["models"]))
    toolkit.progress = lease.progress
    return toolkit


def warm_up() -> None:
    """Loads the face detector ahead of need. Choosing one is left to a job, which can show progress."""
    if choice := stored_choice():
        find_faces(_toolkit(choice), np.zeros((64, 64, 3), np.uint8))
