import hashlib
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotations.editing import Draft, apply_edit
from annotations.formats import cfiv
from annotations.media.decode import decode
from annotations.media.probe import probe
from annotations.models import Stretch, TimelineSlot
from tests.routes.cast import labelled
from tests.support.datasets import exported, imported, truth_by_name, unzipped
from tests.support.videos import frame_number, numbered_video
from tests.web_helpers import stored_files
from tracking.exports.labels import labellings


def mark(video, character, *slots, done=50):
    stretches = [] if video.truth.version else [Stretch(state="done", start=0, end=done)]
    put = [TimelineSlot(character=character, start=start, end=end) for start, end in slots]
    apply_edit(video.truth, None, Draft("Mark", put, stretches))


def add_timeline(video, character, kind, **fields):
    timeline = video.timelines.create(kind=kind, **fields)
    timeline.slots.create(character=character, start=0, end=25)
    return timeline


def test_a_dataset_has_the_authors_layout_a_card_and_checksums(
    owner, project, admiral, pilot, video, ready_video, numbered_file, work, tmp_path
):
    other = ready_video(numbered_video(tmp_path / "Zoë 李 👀.mkv", rate=120))
    ready_video(numbered_file)
    pilot.name = "O'Neil, | <&> ../x"
    pilot.save()
    labelled(pilot)
    mark(video, admiral, (0, 1), (49, 50))
    mark(other, pilot, (2, 3), (7, 40), done=25)
    video.test_set.create(frame=9, box=[10, 10, 40, 40], character=pilot)
    video.test_set.create(frame=3, box=[50, 10, 80, 40])
    owner.patch(f"/api/videos/{video.pk}/", json={"source": "A film archive", "licence": "CC BY 4.0"})

    export = exported(owner, work, "dataset", project=project.pk, with_videos=True, licence="CC0")

    files = unzipped(export["content"])
    in_each = ["about.json", "characters.json", "face/1_0.png", "time_slot/0.csv", "time_slot/1.csv"]
    assert set(files) == {
        *("README.md", "SHA256SUMS", "splits.json", "vct1/vct1.mp4", "vct2/vct2.mp4"),
        *(f"{folder}/{name}" for folder in ("vct1", "vct2") for name in in_each),
        *("vct1/test/1_0.png", "vct1/unseen/0_0.png", "vct1/test_set.json"),
        *("vct2/annotated.json", "vct2/time_slot/frames.json"),
    }
    assert files["vct1/time_slot/0.csv"] == b"start,end\n00:00:00:00,00:00:00:04\n00:00:01:96,00:00:02:00\n"
    assert files["vct1/vct1.mp4"] == numbered_file.read_bytes()
    assert json.loads(files["splits.json"]) == {"train": ["vct1"], "validation": [], "test": ["vct2"]}
    sums = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert sums == {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    card = files["README.md"].decode()
    for told in (
        "# Film, version 1",
        "The annotations: CC0",
        "| vct1 | numbered.mp4 | 0:02.0 | 2 | 2 faces | 2 | 100% | train | Marked by a person",
        "| vct2 | Zoë 李 👀.mkv | 0:00.4 | 2 | No | 2 | 50% | test |",
        r"| vct2 | 1 | O'Neil, \| \<\&\> ../x | 1 | 2 | 0.16 |",
        f"| vct1 | Yes | A film archive | CC BY 4.0 | {video.sha256} |",
        "> A character is on screen whenever",
    ):
        assert told in card

    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    parts = cfiv.find_parts(tmp_path / "vct2")
    converted = probe(parts.video)
    assert [frame_number(frame.rgb()) for frame in decode(converted)] == list(range(50))
    assert cfiv.read_time_slot_folder(parts.time_slots, converted.clock) == {0: [], 1: [(2, 3), (7, 25)]}

    copy, _ = imported(owner, work, {export["name"]: export["content"]})
    first, second = copy.videos.all()
    assert (first.name, first.source, second.name, second.split) == (
        video.name,
        "A film archive",
        other.name,
        "test",
    )
    assert truth_by_name(first) == truth_by_name(video)
    assert truth_by_name(second) == {"Admiral": [], pilot.name: [(2, 3), (7, 25)]}
    assert second.truth.coverage().done == [(0, 25)]
    assert list(first.test_set.values_list("frame", "character__name")) == [(3, None), (9, pilot.name)]
    assert copy.characters.get(name=pilot.name).faces.count() == 1


def test_a_version_keeps_its_bytes_and_its_number_is_never_used_again(
    owner, project, admiral, video, work, media
):
    mark(video, admiral, (0, 10))
    first = exported(owner, work, "dataset", project=project.pk)
    assert json.loads(unzipped(first["content"])["vct1/about.json"])["sha256"] == video.sha256
    assert "vct1/vct1.mp4" not in unzipped(first["content"])

    mark(video, admiral, (20, 30))
    second = exported(owner, work, "dataset", project=project.pk)
    owner.delete(f"/api/exports/{second['id']}/")
    third = exported(owner, work, "dataset", project=project.pk)
    mark(video, admiral, (40, 45))

    assert [each["name"] for each in (first, second, third)] == [
        f"film-v{number}.zip" for number in (1, 2, 3)
    ]
    assert owner.get(first["url"]).content == first["content"]
    assert hashlib.sha256(first["content"]).hexdigest() == first["sha256"]
    assert owner.get(first["url"], headers={"Range": "bytes=10-"}).content == first["content"][10:]
    assert stored_files(media / "exports") == ["file", "file"]


def test_only_ground_truth_goes_in_unless_asked_and_the_card_says_who_made_each(
    owner, project, admiral, ready_video, numbered_file, work
):
    marked, corrected, predicted, queried = videos = [ready_video(numbered_file) for _ in range(4)]
    assert (
        "would be empty" in owner.post("/api/exports/dataset/", json={"project": project.pk}).json()["detail"]
    )
    with CaptureQueriesContext(connection) as for_none:
        labellings(project, "predictions")
    mark(marked, admiral, (0, 5))
    add_timeline(corrected, admiral, "correction", from_prediction=True, provenance="From run 1.")
    for video in videos:
        add_timeline(video, admiral, "prediction", subject=admiral if video == queried else None)

    def makers(**options):
        files = unzipped(exported(owner, work, "dataset", project=project.pk, **options)["content"])
        about = [json.loads(content) for name, content in files.items() if name.endswith("about.json")]
        return [each["labels"] for each in about], files["README.md"].decode()

    assert makers()[0] == ["person"]
    assert makers(labels="corrections")[0] == ["person", "corrected"]
    assert makers(labels="predictions", videos=[predicted.pk])[0] == ["model"]
    found, card = makers(labels="predictions")
    assert found == ["person", "corrected", "model"]
    assert "corrected by a person. From run 1. |" in card
    assert "Predicted by a model. |" in card
    assert list(project.videos.values_list("split", flat=True)) == ["train", "test", "train", ""]
    refusal = owner.post("/api/exports/dataset/", json={"project": project.pk, "videos": [predicted.pk]})
    assert "has no ground truth marked as done yet" in refusal.json()["detail"]
    with CaptureQueriesContext(connection) as for_three:
        labellings(project, "predictions")
    assert len(for_three) == len(for_none)


@pytest.mark.parametrize("how", ["cancelled", "failed"])
def test_an_export_that_ends_early_leaves_no_file(owner, project, admiral, video, work, media, how):
    mark(video, admiral, (0, 10))
    export = owner.post("/api/exports/dataset/", json={"project": project.pk}).json()
    if how == "cancelled":
        owner.post(f"/api/jobs/{export['job']['id']}/cancel/")
    else:
        video.timelines.all().delete()
    work()
    assert owner.get(f"/api/exports/{export['id']}/").json()["job"]["state"] == how
    assert owner.get(f"/api/exports/{export['id']}/file/").status_code == 409
    assert stored_files(media / "exports") + stored_files(media / "scratch") == []
