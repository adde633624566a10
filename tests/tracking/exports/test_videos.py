import pytest

from annotations.jobs.lease import Lease
from annotations.media.decode import decode
from annotations.media.probe import probe
from tests.support.datasets import exported, unzipped
from tests.support.videos import HEIGHT, frame_number
from tests.web_helpers import edit, slot, stored_files
from tracking.wording import duration


@pytest.fixture
def numbers_in(tmp_path):
    def read(content):
        (tmp_path / "read.mp4").write_bytes(content)
        return [frame_number(frame.rgb()[:HEIGHT]) for frame in decode(probe(tmp_path / "read.mp4"))]

    return read


def ranges(video, *pairs):
    return [{"video": video.pk, "start": start, "end": end} for start, end in pairs]


def test_ranges_come_as_one_reel_or_as_clips(owner, project, video, work, numbers_in):
    owner.patch(f"/api/videos/{video.pk}/", json={"name": "=1+1/../x.mp4"})
    asked = {"project": project.pk, "name": 'Zoë "Jr"', "ranges": ranges(video, (47, 50), (13, 15))}

    reel = exported(owner, work, "reel", **asked)
    clips = unzipped(exported(owner, work, "reel", separate=True, **asked)["content"])

    assert reel["summary"] == "2 clips, 0:00.2 in all"
    assert numbers_in(reel["content"]) == [47, 48, 49, 13, 14]
    assert owner.get(reel["url"]).headers["Content-Disposition"].endswith("zo%C3%AB-jr.mp4")
    assert clips.pop("clips.csv").splitlines()[1] == b"1-11x-47-50.mp4,'=1+1/../x.mp4,47,50,1.88,2.0"
    assert [numbers_in(content) for content in clips.values()] == [[47, 48, 49], [13, 14]]


def test_an_annotator_removes_their_own_reel_and_no_other(member, project, video):
    ann, bob = member("ann", "annotator"), member("bob", "annotator")
    reel = ann.post(
        "/api/exports/reel/", json={"project": project.pk, "ranges": ranges(video, (0, 2))}
    ).json()
    assert [each.delete(f"/api/exports/{reel['id']}/").status_code for each in (bob, ann)] == [403, 204]
    assert project.jobs.get(pk=reel["job"]["id"]).state == "cancelled"


@pytest.mark.parametrize(("seconds", "shown"), [(62.25, "1:02.3"), (59.96, "1:00.0"), (3602.5, "1:00:02.5")])
def test_a_length_is_written_as_the_page_writes_it(seconds, shown):
    assert duration(seconds) == shown


def test_a_range_outside_its_video_is_refused(owner, project, video):
    for pair in [(49, 51), (5, 5)]:
        refusal = owner.post(
            "/api/exports/reel/", json={"project": project.pk, "ranges": ranges(video, pair)}
        )
        assert "within the 50 frames" in refusal.json()["detail"]
    assert not project.exports.exists()


def test_a_timeline_is_drawn_under_every_frame(owner, video, admiral, work, numbers_in):
    edit(owner, video.truth, 0, [slot(admiral, 3, 9)])
    assert numbers_in(exported(owner, work, "drawn", timeline=video.truth.pk)["content"]) == list(range(50))


def test_a_reel_reports_progress_and_stops_when_cancelled_halfway(
    owner, project, video, work, media, monkeypatch
):
    body = {"project": project.pk, "ranges": ranges(video, (0, 50))}
    job = f"/api/jobs/{owner.post('/api/exports/reel/', json=body).json()['job']['id']}/"
    report, shares = Lease.progress, []

    def cancel_halfway(lease, stage, share):
        shares.append(share)
        if share > 0.5:
            owner.post(f"{job}cancel/")
        report(lease, stage, share)

    monkeypatch.setattr("annotations.jobs.lease.REPORT_SECONDS", 0)
    monkeypatch.setattr(Lease, "progress", cancel_halfway)
    work()

    assert 0.4 < owner.get(job).json()["progress"] <= 0.5 < shares[-1] < 0.6
    assert stored_files(media / "exports") + stored_files(media / "scratch") == []
