from annotations.accounts.tokens import create_token
from tests.support.datasets import send_for_import
from tracking.exports.starting import start_reel
from tracking.imports.models import ImportedFile
from tracking.imports.starting import start_import


def requests(world):
    project, video, user = world.project, world.video, world.teammate.user
    ImportedFile.objects.create(video=video, role=ImportedFile.Role.TABLE, character=world.admiral)
    export = start_reel(project, user, [(video.pk, 0, 2)], "reel", False)
    export.folder.mkdir(parents=True)
    export.size = export.file.write_bytes(b"zip")
    export.save()
    upload = send_for_import(world.teammate, project.pk, "vct1.zip", b"zip")
    record = start_import(project, user, [])
    token, _ = create_token(user, "Script")
    ours = {"project": project.pk}
    return [
        ("GET exports/", None, {"params": ours}),
        ("GET exports/candidates/", None, {"params": ours}),
        ("POST exports/dataset/", None, {"json": ours}),
        ("POST exports/archive/", None, {"json": ours}),
        (
            "POST exports/reel/",
            None,
            {"json": {**ours, "ranges": [{"video": video.pk, "start": 0, "end": 2}]}},
        ),
        ("POST exports/drawn/", None, {"json": {"timeline": video.truth.pk}}),
        ("GET exports/{id}/", export.pk, {}),
        ("GET exports/{id}/file/", export.pk, {}),
        ("DELETE exports/{id}/", export.pk, {}),
        ("GET imports/", None, {"params": ours}),
        ("POST imports/", None, {"json": {**ours, "uploads": [upload]}}),
        ("GET imports/{id}/", record.pk, {}),
        ("DELETE imports/{id}/", record.pk, {}),
        ("DELETE tokens/{id}/", token.pk, {}),
    ]
