from django.db.models.signals import pre_delete

from annotations.signals import cancel_job_and_remove_files
from tracking.exports.models import Export

pre_delete.connect(cancel_job_and_remove_files, sender=Export)
