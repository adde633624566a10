from typing import Any

from django.db import migrations

FIRST_KEYS = set("1234567890QWETYHZ")
NEW_KEYS = "/\\!@#$%&*{}_|;:'\""


def give_keys(apps: Any, schema_editor: Any) -> None:
    """To those who had none because all were taken, and not by choice."""
    characters = apps.get_model("annotations", "Character").objects
    for character in characters.filter(key="").order_by("pk"):
        fellows = characters.filter(videos__in=character.videos.all())
        taken = set(fellows.order_by().values_list("key", flat=True).distinct())
        if taken >= FIRST_KEYS:
            character.key = next((key for key in NEW_KEYS if key not in taken), "")
            character.save(update_fields=["key"])


class Migration(migrations.Migration):
    dependencies = (("annotations", "0016_projects_for_imports"),)

    operations = (migrations.RunPython(give_keys, migrations.RunPython.noop),)
