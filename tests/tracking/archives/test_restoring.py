import json
from uuid import UUID

import pytest

from annotations.jobs.control import finished_job
from annotations.models import Character, Cuts, Job, User, Video
from annotations.retiring import merge_characters
from tests.routes.cast import labelled, proposed
from tests.support.datasets import exported, imported, start_import, table, truth_by_name, unzipped
from tests.support.recognition import small_report
from tests.support.zips import zipped
from tests.web_helpers import edit, slot, stored_files
from tracking.archives.contents import TABLES
from tracking.engine.settings import RunSettings
from tracking.engine.types import Result
from tracking.overview.models import ChosenBasis
from tracking.review.models import Correction
from tracking.run_files import recognition_of, write_files
from tracking.runs import start_run


@pytest.fixture
def archive(owner, teammate, project, admiral, pilot, video, work):
    """Of a project that has a little of everything."""
    project.guideline, project.tags = "Zoë 李 👀", ["=1+1"]
    project.save()
    double = project.characters.create(name="Double", colour=2)
    proposed(video, labelled(admiral))
    edit(teammate, video.truth, 0, [slot(admiral, 0, 9) | {"note": "A note", "tags": ["=1+1"]}])
    edit(owner, video.truth, 1, [slot(double, 20, 50)])
    video.truth.stretches.create(state="done", start=0, end=40)
    video.test_set.create(frame=3, box=[1, 2, 30, 40], character=pilot, author=teammate.user)
    run = start_run(video, RunSettings())
    run.timeline = video.timelines.create(kind="prediction")
    run.timeline.slots.create(character=admiral, start=1, end=8, confidence=0.5, evidence="face")
    run.save()
    run.folder.mkdir(parents=True)
    write_files(Result({}, recognition=small_report(admiral.pk, double.pk)), run.folder)
    corrected = video.timelines.create(
        kind="correction", source=run.timeline, from_prediction=True, answers=[1]
    )
    changes = [{"character": admiral.pk, "start": 8, "end": 12, "added": True}]
    Correction.objects.create(timeline=corrected, run=run).answers.create(
        number=1,
        character=admiral,
        start=8,
        end=12,
        changes=changes,
        job=finished_job(project, Job.Kind.TRACK),
    )
    handed_in = video.timelines.create(kind="annotation", annotator=teammate.user, status="submitted")
    handed_in.stretches.create(state="done", start=0, end=50)
    handed_in.handovers.create(status="submitted", version=0, author=teammate.user, message="All done.")
    handed_in.comments.create(frame=3, text="Who is this?", author=owner.user)
    Cuts.objects.update_or_create(video=video, defaults={"detected": [10, 20], "removed": [10]})
    ChosenBasis.objects.create(video=video, timeline=run.timeline)
    merge_characters(double, pilot, owner.user)
    project.jobs.update(state=Job.State.DONE)
    start_import(owner, project.pk, {"vct9/time_slot/0.csv": table((0, 1))})
    work()
    exported(owner, work, "dataset", project=project.pk)
    return exported(owner, work, "archive", project=project.pk)["content"]


def everything(project):
    """Every carried row and file, with each id replaced by its row's place."""
    rows = {each.model: list(each.rows(project)) for each in TABLES}
    rows[Job] = sorted(
        project.jobs.filter(pk__in=[getattr(row, "job_id", 0) for own in rows.values() for row in own]),
        key=lambda job: job.pk,
    )
    places = {model: {row.pk: place for place, row in enumerate(own)} for model, own in rows.items()}

    def by_place(records):
        return [each | {"character": places[Character][each["character"]]} for each in records]

    def plain(row, field):
        value = getattr(row, field.attname)
        if field.related_model is User:
            return value and User.objects.get(pk=value).username.removesuffix(" (imported)")
        if field.is_relation or field.primary_key:
            return places[field.related_model or type(row)].get(value)
        if field.name in ("before", "after"):
            return value | {"slots": by_place(value["slots"])}
        if field.name == "changes":
            return by_place(value)
        # Keys that name files are new, merges are checked by their effect, and arguments are a server's.
        skipped = (field.unique and isinstance(value, UUID)) or field.name in ("merges", "arguments")
        return None if skipped else bytes(value) if isinstance(value, memoryview) else value

    def files(row):
        paths = (path for path in row.folder.rglob("*") if path.is_file() and path.suffix != ".npz")
        return {path.relative_to(row.folder): path.read_bytes() for path in paths}

    return {
        each.name: [
            ({name: plain(row, field) for name, field in each.fields.items()}, each.has_files and files(row))
            for row in rows[each.model]
        ]
        for each in TABLES
    }


def test_an_archive_brings_every_row_and_file_to_someone_else(archive, project, outsider, work):
    before = everything(project)
    assert [name for name, rows in before.items() if not rows] == [], "Give the fixture a row of each."
    project.delete()

    copy, record = imported(outsider, work, {"film-archive.zip": archive})

    assert (record["job"]["error"], record["summary"]) == ("", "2 videos and 3 characters, from an archive")
    assert everything(copy) == before
    video = copy.videos.first()
    assert truth_by_name(video) == {"Admiral": [(0, 9)], "Pilot": [(20, 50)]}
    assert recognition_of(video.runs.get()).characters.tolist() == [each.pk for each in video.cast.all()]
    authors = [each.author for each in video.truth.edits.order_by("version")[:2]]
    assert [(each.username, each.is_active) for each in authors] == [
        ("teammate (imported)", False),
        ("owner (imported)", False),
    ]
    assert list(copy.members.all()) == [outsider.user]
    assert outsider.post(f"/api/timelines/{video.truth.pk}/restore/", json={"version": 1}).is_success
    assert truth_by_name(video) == {"Admiral": [(0, 9)], "Pilot": []}


def test_a_changed_archive_is_refused_whole(archive, owner, project, work, media):
    files, stored = unzipped(archive), stored_files(media)

    def with_row(name, **changes):
        first, *others = files[name].splitlines()
        return {name: b"\n".join([json.dumps(json.loads(first) | changes).encode(), *others])}

    [original] = (name for name in files if name.endswith("/original"))
    newer = json.loads(files["victer-project.json"]) | {"format_version": 99}
    for changes, cause in [
        ({"victer-project.json": json.dumps(newer)}, "from a newer version"),
        ({original: None}, "some of the files that it counts are missing"),
        ({original: b"Another video."}, "doesn't have its checksum"),
        ({"rows/edit.jsonl": b"{"}, "rows/edit.jsonl"),
        (with_row("rows/timelineslot.jsonl", end=51), "a slot lies outside its video"),
        (with_row("rows/timelineslot.jsonl", character=10**6), "character 1000000 is not in the archive"),
        (with_row("rows/face.jsonl", box="text"), "rows/face.jsonl"),
    ]:
        changed = {name: content for name, content in (files | changes).items() if content is not None}
        copy, record = imported(owner, work, {"archive.zip": zipped(changed)})
        assert cause in record["job"]["error"]
        owner.delete(f"/api/imports/{record['id']}/").raise_for_status()
        assert (copy.name, Video.with_binned.count(), stored_files(media)) == ("New", 2, stored)

    url = start_import(owner, project.pk, {"archive.zip": archive})
    work()
    assert "needs an empty project" in owner.get(url).json()["job"]["error"]
