from typing import Any

from django.db import migrations


def record_sought(apps: Any, schema_editor: Any) -> None:
    """A run looked for its query, or else for those of the cast whose face was labelled before it began."""
    faces = apps.get_model("annotations", "Face").objects.filter(box__isnull=False)
    for run in apps.get_model("tracking", "Run").objects.filter(timeline__isnull=False):
        earlier = faces.filter(character__videos=run.video_id, job_id__lt=run.job_id)
        labelled = sorted(set(earlier.values_list("character", flat=True)))
        run.sought = [run.query["character"]] if run.query else labelled
        run.save(update_fields=["sought"])


class Migration(migrations.Migration):
    dependencies = [("tracking", "0005_overview")]

    operations = [migrations.RunPython(record_sought, migrations.RunPython.noop)]
