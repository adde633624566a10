"""Ground truth from before there were stretches counted as a whole, and its edits held slots alone."""

from typing import Any

from django.db import migrations


def upgrade(apps: Any, schema_editor: Any) -> None:
    for timeline in apps.get_model("annotations", "Timeline").objects.filter(kind="truth"):
        if timeline.slots.exists():
            timeline.stretches.create(state="done", start=0, end=timeline.video.frames)
        for edit in timeline.edits.all():
            edit.before, edit.after = (
                {"slots": [slot | {"note": "", "tags": []} for slot in slots], "stretches": [], "cuts": []}
                for slots in (edit.before, edit.after)
            )
            edit.save()


class Migration(migrations.Migration):
    dependencies = [("annotations", "0005_stretches_notes_and_guideline")]
    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
