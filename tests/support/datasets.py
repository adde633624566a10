"""Whole datasets and archives, in and out through the API."""

import io
import json
import zipfile

from tests.web_helpers import begin_upload, send_chunk


def send_for_import(client, project_id, name, content):
    """Returns the upload's id."""
    url = begin_upload(client, project_id, len(content), name, for_import="true").headers["Location"]
    if content:
        send_chunk(client, url, 0, content).raise_for_status()
    return url.split("/")[-2]


def start_import(client, project_id, files, **more):
    uploads = [send_for_import(client, project_id, name, content) for name, content in files.items()]
    started = client.post("/api/imports/", json={"project": project_id, "uploads": uploads, **more})
    return f"/api/imports/{started.raise_for_status().json()['id']}/"


def imported(client, work, files):
    """A new project of the files, and what its import says."""
    project = client.user.projects.get(pk=client.post("/api/projects/", json={"name": "New"}).json()["id"])
    url = start_import(client, project.pk, files)
    work()
    project.refresh_from_db()
    return project, client.get(url).json()


def exported(client, work, kind, **body):
    """The finished export, with its bytes as `content`."""
    started = client.post(f"/api/exports/{kind}/", json=body)
    assert started.status_code == 202, started.text
    work()
    export = client.get(f"/api/exports/{started.json()['id']}/").json()
    assert export["job"]["state"] == "done", export["job"]["error"]
    return export | {"content": client.get(export["url"]).content}


def unzipped(content):
    """By path, less the top folder."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def files_in(folder):
    paths = filter(lambda path: path.is_file(), sorted(folder.rglob("*")))
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in paths}


def table(*rows):
    return "".join(f"{start},{end}\n" for start, end in (("start", "end"), *rows)).encode()


def as_json(content):
    return json.dumps(content).encode()


def truth_by_name(video):
    names = dict(video.project.characters.values_list("pk", "name"))
    return {names[who]: slots for who, slots in video.truth.lanes().items()}
