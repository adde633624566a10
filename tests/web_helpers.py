"""Requests and files that the server's tests have in common."""

import io
import uuid
from base64 import b64encode

import matplotlib.cbook
import numpy as np
import skimage.data
from PIL import Image

TUS = {"Tus-Resumable": "1.0.0"}
CHUNK = {**TUS, "Content-Type": "application/offset+octet-stream"}


def begin_upload(client, project_id, length, name="film.mp4", **more):
    values = {"filename": name, "project": project_id, **more}
    metadata = ",".join(f"{key} {b64encode(str(value).encode()).decode()}" for key, value in values.items())
    return client.post(
        "/api/uploads/", headers={**TUS, "Upload-Length": str(length), "Upload-Metadata": metadata}
    )


def send_chunk(client, url, offset, content):
    return client.patch(url, content=content, headers={**CHUNK, "Upload-Offset": str(offset)})


def upload(client, project_id, content, name="film.mp4", **more):
    """Returns the new video's URL."""
    url = begin_upload(client, project_id, len(content), name, **more).headers["Location"]
    return f"/api/videos/{send_chunk(client, url, 0, content).headers['Video-Id']}/"


def slot(character, start, end, key=None):
    return {"id": key or str(uuid.uuid4()), "character": character.pk, "start": start, "end": end}


def edit(client, timeline, base_version, put=(), delete=(), key=None):
    body = {"id": key or str(uuid.uuid4()), "base_version": base_version, "put": put, "delete": delete}
    return client.post(f"/api/timelines/{timeline.pk}/edits/", json=body)


def empty_bin(client):
    for kind in ("videos", "projects"):
        for row in client.get(f"/api/bin/{kind}/").json()["results"]:
            client.delete(f"/api/bin/{kind}/{row['id']}/").raise_for_status()


def stored_files(media):
    return sorted(path.name for path in media.rglob("*") if path.is_file())


def admiral_photo():
    """256 px square, with the face near (132, 110)."""
    with Image.open(matplotlib.cbook.get_sample_data("grace_hopper.jpg", asfileobj=False)) as photo:
        return np.array(photo.crop((0, 0, 512, 512)).resize((256, 256)))


def pilot_photo():
    """256 px square, with the face near (124, 118)."""
    return skimage.data.astronaut()[:256, 100:356].copy()


def both_photo():
    return np.hstack([admiral_photo(), pilot_photo()])


def blank_photo():
    return np.full((256, 256, 3), 90, np.uint8)


def encoded(photo, format="PNG"):
    file = io.BytesIO()
    Image.fromarray(photo).save(file, format)
    return file.getvalue()


def add_face(client, character, content, name="face.png"):
    return client.post("/api/faces/", data={"character": character.pk}, files={"file": (name, content)})
