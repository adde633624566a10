from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from annotations.models import Video
from annotations.signals import cancel_job_and_remove_files
from tracking.exports.models import Export

pre_delete.connect(cancel_job_and_remove_files, sender=Export)


@receiver(pre_delete, sender=Video)
def delete_exports_that_hold_it(instance: Video, **kwargs: Any) -> None:
    instance.exports.all().delete()
