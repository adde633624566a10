"""Imports and archives beside other people's saves, and when they stop halfway."""

import errno

import pytest
from django.db import connection

from annotations.accounts.first_account import adopt_ownerless_projects
from annotations.jobs import in_turns
from annotations.models import Project, Upload, Video
from tests.support.datasets import exported, imported, send_for_import, start_import, table, unzipped
from tests.web_helpers import blank_photo, edit, encoded, slot, stored_files
from tracking.archives import packing
from tracking.imports import dataset

GOOD = table((0, 1))


@pytest.fixture
def between_turns(monkeypatch):
    """Every step is a turn, and the given function runs after each."""
    monkeypatch.setattr(in_turns, "TURN_SECONDS", -1)
    monkeypatch.setattr(in_turns, "PAUSE_SECONDS", 0)

    def run(watch):
        def saving(lease, steps, progress):
            in_turns.save_in_turns(lease, steps, lambda share: watch())

        for module in ("imports.dataset", "archives.restoring"):
            monkeypatch.setattr(f"tracking.{module}.save_in_turns", saving)

    return run


def test_an_edit_is_saved_while_an_archive_is_read_and_is_not_in_it(owner, video, admiral, work, monkeypatch):
    write, saves, truth = packing._write_rows, [], video.truth

    def edit_first(*arguments):
        if not saves:
            saves.append(edit(owner, truth, 0, [slot(admiral, 0, 9)]).raise_for_status())
        write(*arguments)

    monkeypatch.setattr(packing, "_write_rows", edit_first)
    files = unzipped(exported(owner, work, "archive", project=video.project_id)["content"])
    assert (video.truth.slots.count(), files["rows/timelineslot.jsonl"], files["rows/edit.jsonl"]) == (
        1,
        b"",
        b"",
    )


def test_an_archive_comes_in_by_turns_and_shows_only_when_whole(
    owner, video, admiral, work, between_turns, media
):
    archive = {"film.zip": exported(owner, work, "archive", project=video.project_id)["content"]}
    seen, stored = [], stored_files(media)

    def look():
        assert not connection.in_atomic_block
        # As when the sample is made.
        adopt_ownerless_projects()
        seen.append([each["video_count"] for each in owner.get("/api/projects/").json()["results"]])

    between_turns(look)
    copy, _ = imported(owner, work, archive)
    assert len(seen) > 5
    assert seen == [[0, 1]] * len(seen)
    assert (copy.videos.get().ready, copy.name, Project.with_binned.count()) == (True, "Film", 2)

    copy.delete()
    empty = owner.post("/api/projects/", json={"name": "New", "for_import": True}).json()["id"]
    url = start_import(owner, empty, archive)
    # The last turns come after its files are in place.
    between_turns(lambda: len(list(media.glob("videos/*"))) == 2 and owner.delete(url))
    work()
    owner.delete(f"/api/projects/{empty}/").raise_for_status()
    assert (Project.with_binned.count(), Video.with_binned.count(), stored_files(media)) == (1, 1, stored)


def test_a_dataset_that_fills_the_disk_goes_on_where_it_stopped(
    owner, work, between_turns, media, monkeypatch
):
    files = {f"vct{n}/time_slot/0.csv": GOOD for n in (1, 2, 3)} | {
        "vct2/face/0_a.png": encoded(blank_photo())
    }
    add = dataset.add_missing_video

    def fill_disk(project, name, **stated):
        if name == "vct3.mp4":
            raise OSError(errno.ENOSPC, "No space left on device")
        return add(project, name, **stated)

    monkeypatch.setattr("tracking.face_checks.check_face", lambda lease: lease.fail("Not checked."))
    between_turns(lambda: None)
    monkeypatch.setattr(dataset, "add_missing_video", fill_disk)
    project, record = imported(owner, work, files)
    assert (record["videos_saved"], record["can_retry"], project.videos.count()) == (2, True, 2)

    monkeypatch.setattr(dataset, "add_missing_video", add)
    owner.post(f"/api/jobs/{record['job']['id']}/retry/").raise_for_status()
    work()
    assert (
        owner.get(f"/api/imports/{record['id']}/").json()["summary"].startswith("3 videos and 3 characters")
    )
    assert [each.name for each in project.videos.all()] == ["vct1.mp4", "vct2.mp4", "vct3.mp4"]
    assert stored_files(media) == ["picture.jpg"]


def test_after_a_fault_only_the_mended_file_is_sent_again(owner, work):
    project, failed = imported(owner, work, {"a/time_slot/0.csv": GOOD, "a/time_slot/1.csv": table((2, 1))})
    kept = str(Upload.objects.get(name="a/time_slot/0.csv").pk)
    mended = send_for_import(owner, project.pk, "a/time_slot/1.csv", GOOD)

    owner.post("/api/imports/", json={"project": project.pk, "uploads": [kept, mended]}).raise_for_status()
    owner.delete(f"/api/imports/{failed['id']}/").raise_for_status()
    work()

    assert (project.characters.count(), Upload.objects.count()) == (2, 0)
