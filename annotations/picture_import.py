"""A whole cast's pictures at once, from a folder or zip."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.conf import settings
from django.db import transaction

from annotations.cast import add_character, check_spelling, find_character, join_cast, unused_name
from annotations.errors import UserError
from annotations.faces import add_pixels, source_of
from annotations.formats.archives import Entry, is_clutter, read_zip
from annotations.formats.picture_sets import PictureSet, sort_pictures
from annotations.media.pictures import read_picture
from annotations.models import Character, Project, Video
from annotations.refusals import TooLargeError
from annotations.videos import require_ready

MAX_PICTURES = 500
TOO_MANY_PICTURES = f"One import takes at most {MAX_PICTURES:,} pictures. A few of each character are enough."


@dataclass
class Imported:
    character: Character
    created: bool
    faces: list[int] = field(default_factory=list)
    repeats: int = 0
    """Pictures that the character had already."""


def import_pictures(
    project: Project, files: Sequence[Entry], video: Video | None = None, language: str = ""
) -> tuple[list[Imported], list[str]]:
    """Returns what each character got, and a sentence for each picture that was left out.

    A fault in a zip or a name stops the import before anything is added. A fault in a picture doesn't.
    """
    if video:
        require_ready(video)
        if video.project != project:
            raise UserError(f"{video.name} is not in {project.name}.")
    sets, skipped = sort_pictures([entry for file in files for entry in _unzipped(file, language)])
    if sum(len(each.pictures) for each in sets) > MAX_PICTURES:
        raise TooLargeError(TOO_MANY_PICTURES)
    for each in sets:
        check_spelling(each.name)

    imported: dict[int, Imported] = {}
    for each in sets:
        record = None
        for entry in each.pictures:
            try:
                if entry.size > settings.MAX_PICTURE_BYTES:
                    raise UserError(
                        f"{entry.path} is over the limit of {settings.MAX_PICTURE_BYTES >> 20} MiB."
                    )
                pixels = read_picture(entry.open(), str(entry.path))
            except UserError as error:
                skipped.append(str(error))
                continue
            source = source_of(pixels)
            if not record:
                record = _character_for(each, source, project, video)
                record = imported.setdefault(record.character.pk, record)
            if record.character.faces.filter(source=source).exists():
                record.repeats += 1
            else:
                record.faces.append(add_pixels(record.character, pixels, entry.path.name).pk)
    return list(imported.values()), skipped


def _unzipped(file: Entry, language: str) -> list[Entry]:
    if is_clutter(file.path):
        return []
    if file.path.suffix.lower() != ".zip":
        return [file]
    # As if unpacked into a folder of its own name, so that Ada.zip is like the folder Ada.
    folder = file.path.with_suffix("")
    entries = read_zip(file.open(), file.path.name, language)
    return [entry._replace(path=folder / entry.path) for entry in entries]


@transaction.atomic
def _character_for(
    pictures: PictureSet, first_source: str, project: Project, video: Video | None
) -> Imported:
    character = find_character(project, pictures.name)
    if pictures.nameless and character and character.faces.exists():
        # Another video's number 0 is another person, unless these are the very same pictures.
        same = project.characters.filter(name__startswith=pictures.name, faces__source=first_source)
        character = same.first()
    if not character:
        return Imported(
            add_character(project, unused_name(project, pictures.name), video=video), created=True
        )
    if video:
        join_cast(character, video)
    return Imported(character, created=False)
