import io
import shutil

from annotations.faces import add_picture, settle
from annotations.models import Job
from tests.web_helpers import admiral_photo, blank_photo, encoded


def labelled(character, box=(10, 10, 90, 90)):
    face = add_picture(character, io.BytesIO(encoded(blank_photo())), "face.png")
    Job.objects.filter(face=face).update(state="done")
    settle(face, list(box))
    return face


def proposed(video, face):
    group = video.discovery.groups.create()
    place = {"track": 0, "frame": 0, "left": 0, "top": 0, "box": face.box}
    row = group.appearances.create(origin=group, seconds=1, quality=1, embedding=bytes(8), **place)
    video.discovery.folder.mkdir()
    shutil.copy(face.picture, row.picture_in(video.discovery.folder))
    shutil.copy(face.portrait, row.portrait_in(video.discovery.folder))
    return group, row


def requests(world):
    project, video, admiral = world.project, world.video, world.admiral
    face, name = world.face, {"json": {"name": "Renamed"}}
    extra = project.characters.create(name="Extra", colour=9)
    group, row = proposed(video, face)
    faces, picture = {"json": {"faces": [row.pk]}}, {"files": ("0_0.png", encoded(admiral_photo()))}
    return [
        ("GET discoveries/", None, {"params": {"project": project.pk}}),
        ("POST discoveries/", None, {"json": {"video": video.pk}}),
        ("GET groups/", None, {"params": {"video": video.pk}}),
        ("PATCH groups/{id}/", group.pk, {"json": {"ignored": True}}),
        ("POST groups/{id}/drop/", group.pk, faces),
        ("POST groups/{id}/split/", group.pk, faces),
        ("POST groups/{id}/take/", group.pk, faces),
        ("GET appearances/{id}/portrait/", row.pk, {}),
        ("POST characters/import/", None, {"data": {"project": project.pk}, "files": picture}),
        ("GET characters/{id}/belongings/", admiral.pk, {}),
        ("GET characters/", None, {"params": {"project": project.pk}}),
        ("POST characters/", None, {"json": {"project": project.pk, "name": "Pilot"}}),
        ("GET characters/{id}/", admiral.pk, {}),
        ("PATCH characters/{id}/", admiral.pk, name),
        ("POST characters/{id}/leave/", extra.pk, {"json": {"video": video.pk}}),
        ("POST characters/{id}/join/", extra.pk, {"json": {"video": video.pk}}),
        ("POST characters/{id}/merge/", extra.pk, {"json": {"into": admiral.pk}}),
        (
            "POST faces/",
            None,
            {"json": {"character": admiral.pk, "video": video.pk, "frame": 0, "region": [9] * 4}},
        ),
        ("GET faces/{id}/", face.pk, {}),
        ("PATCH faces/{id}/", face.pk, {"json": {"box": [0, 0, 50, 50]}}),
        ("GET faces/{id}/picture/", face.pk, {}),
        ("GET faces/{id}/portrait/", face.pk, {}),
        ("DELETE faces/{id}/", face.pk, {}),
        ("DELETE characters/{id}/", admiral.pk, {}),
    ]
