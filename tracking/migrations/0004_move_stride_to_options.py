from typing import Any

from django.db import migrations


def record_settings(apps: Any, schema_editor: Any) -> None:
    """These runs had one tracker to choose from, and no fine-tuning."""
    for run in apps.get_model("tracking", "Run").objects.all():
        run.options = {"tracker": "ocsort", "stride": run.stride, "finetune": "off"}
        run.save(update_fields=["options"])


class Migration(migrations.Migration):
    dependencies = [("tracking", "0003_run_settings_and_test_sets")]

    operations = [
        migrations.RunPython(record_settings, migrations.RunPython.noop),
        migrations.RemoveField(model_name="run", name="stride"),
    ]
