from typing import Any

from django.db import migrations


def cast_everyone(apps: Any, schema_editor: Any) -> None:
    """Every video had the whole cast, and the digits chose the first of them."""
    for project in apps.get_model("annotations", "Project").objects.all():
        keys = iter("1234567890QWETYHZ")
        for character in project.characters.order_by("pk"):
            character.key = next(keys, "")
            character.save()
            character.videos.set(project.videos.all())
        if project.characters.filter(faces__box__isnull=False).exists():
            project.jobs.create(kind="compare_faces")


class Migration(migrations.Migration):
    dependencies = [("annotations", "0003_video_casts")]
    operations = [migrations.RunPython(cast_everyone, migrations.RunPython.noop)]
