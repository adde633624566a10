"""Keeps an archive whole as models come and go. Each failure is mended in tracking/archives/contents.py."""

from django.apps import apps
from django.db import models

from annotations.models import User
from tracking.archives.contents import LEFT_BEHIND, TABLES

CARRIED = [table.model for table in TABLES]


def test_every_model_is_carried_or_listed_as_left_behind():
    ours = {
        model
        for app in ("annotations", "tracking")
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
        if model._meta.auto_created is not User
    }
    assert ours - set(CARRIED) == set(LEFT_BEHIND)


def test_every_field_can_be_carried():
    for place, table in enumerate(TABLES):
        json_fields = {name for name, field in table.fields.items() if isinstance(field, models.JSONField)}
        assert json_fields == set(table.json), f"Each JSON field of {table.name} needs a shape."
        for field in table.fields.values():
            if field.is_relation and field.related_model not in (User, *CARRIED[:place]):
                assert field.related_model in CARRIED, f"{field} points at rows that are not carried."
                assert field.null, f"{field} points at a table that must come before its own."
        for name in table.left_out:
            field = table.model._meta.get_field(name)
            optional = field.null or field.has_default() or field.has_db_default()
            assert optional, f"{field} is left out, and so needs a default."


def test_every_folder_of_files_is_carried():
    with_folders = {table.name for table in TABLES if hasattr(table.model, "folder")}
    # A discovery's folder is inside its video's, and a correction's boxes are made again.
    assert with_folders - {"discovery", "correction"} == {table.name for table in TABLES if table.has_files}
