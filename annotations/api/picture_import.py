"""What goes into, and comes out of, an import of pictures."""

from typing import Any, BinaryIO, cast

from django.core.files.uploadedfile import UploadedFile
from rest_framework import serializers

from annotations.api.access import MemberRelatedField
from annotations.formats.archives import Entry, inner_path
from annotations.models import Project, Video


class PictureImportSerializer(serializers.Serializer[Any]):
    project = MemberRelatedField(queryset=Project.objects.all())
    video = MemberRelatedField(
        queryset=Video.objects.all(),
        required=False,
        help_text="The video whose cast they join. Without it, new characters are regulars of every video.",
    )
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), allow_empty=False)
    paths = serializers.JSONField(
        required=False, help_text="A list of each file's path in its folder, which a form can't carry."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        files = attrs["files"]
        paths = attrs.pop("paths", [file.name for file in files])
        if not isinstance(paths, list) or [type(path) for path in paths] != [str] * len(files):
            raise serializers.ValidationError({"paths": "Give a list with one path for each file."})
        return attrs | {"files": list(map(_entry, paths, files))}


def _entry(path: str, file: "UploadedFile[Any]") -> Entry:
    return Entry(inner_path(path, "The folder"), file.size or 0, lambda: cast(BinaryIO, file.file))


class ImportedCharacterSerializer(serializers.Serializer[Any]):
    character = serializers.IntegerField(source="character.pk")
    name = serializers.CharField(source="character.name")
    created = serializers.BooleanField()
    faces = serializers.ListField(child=serializers.IntegerField(), help_text="The ids of the new faces.")
    repeats = serializers.IntegerField(help_text="Pictures that the character had already.")


class ImportedPicturesSerializer(serializers.Serializer[Any]):
    characters = ImportedCharacterSerializer(many=True)
    skipped = serializers.ListField(child=serializers.CharField(), help_text="Each names a file, and why.")
