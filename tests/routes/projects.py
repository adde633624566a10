from tests.web_helpers import CHUNK, TUS, begin_upload


def requests(world):
    project, video, name = world.project, world.video, {"json": {"name": "Renamed"}}
    began = begin_upload(world.teammate, project.pk, 10)
    upload = began.headers["Location"].split("/")[-2]
    (video.folder / video.PREVIEW).write_bytes(video.played.read_bytes())
    return [
        ("GET projects/{id}/", project.pk, {}),
        ("PATCH projects/{id}/", project.pk, name),
        (
            "POST uploads/",
            None,
            {"headers": {k: v for k, v in began.request.headers.items() if k.startswith(("tus", "upload"))}},
        ),
        ("GET uploads/{id}/", upload, {"headers": TUS}),
        ("PATCH uploads/{id}/", upload, {"headers": {**CHUNK, "Upload-Offset": "0"}, "content": b"abc"}),
        ("GET videos/", None, {"params": {"project": project.pk}}),
        ("GET videos/{id}/", video.pk, {}),
        ("PATCH videos/{id}/", video.pk, name),
        ("GET videos/{id}/proxy/", video.pk, {}),
        ("GET videos/{id}/preview/", video.pk, {}),
        ("GET videos/{id}/poster/", video.pk, {}),
        ("GET videos/{id}/filmstrip/", video.pk, {}),
        ("GET videos/{id}/timestamps/", video.pk, {}),
        ("DELETE uploads/{id}/", upload, {"headers": TUS}),
        ("DELETE videos/{id}/", video.pk, {}),
        ("DELETE projects/{id}/", project.pk, {}),
    ]
