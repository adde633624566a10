import io

from annotations.faces import add_picture, settle
from annotations.models import Job
from tests.web_helpers import blank_photo, encoded


def labelled(character):
    face = add_picture(character, io.BytesIO(encoded(blank_photo())), "face.png")
    Job.objects.filter(face=face).update(state="done")
    settle(face, [10, 10, 90, 90])
    return face


def requests(world):
    project, video, admiral = world.project, world.video, world.admiral
    face, name = world.face, {"json": {"name": "Renamed"}}
    extra = project.characters.create(name="Extra", colour=9)
    return [
        ("GET characters/", None, {"params": {"project": project.pk}}),
        ("POST characters/", None, {"json": {"project": project.pk, "name": "Pilot"}}),
        ("GET characters/{id}/", admiral.pk, {}),
        ("PATCH characters/{id}/", admiral.pk, name),
        ("POST characters/{id}/leave/", extra.pk, {"json": {"video": video.pk}}),
        ("POST characters/{id}/join/", extra.pk, {"json": {"video": video.pk}}),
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
