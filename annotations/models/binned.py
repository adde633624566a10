"""Default managers that leave out what is in the bin, so that no list, figure or job has to."""

from typing import TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)


class OutsideBin(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(binned_at=None)


class NotCutFromBinned(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(video__binned_at=None)
