from concurrent.futures import ThreadPoolExecutor

import pytest
from django.utils import timezone

from annotations.models import Upload, Video
from annotations.uploads import ABANDONED_AFTER, sweep_uploads
from tests.web_helpers import CHUNK, TUS, begin_upload, send_chunk, stored_files


@pytest.fixture
def url(owner, project):
    return begin_upload(owner, project.pk, 10, "../Zoë 李 👀.mp4").headers["Location"]


def offset(client, url):
    return int(client.head(url, headers=TUS).headers["Upload-Offset"])


def test_the_last_chunk_makes_a_video_whose_name_is_never_a_path(owner, url, media):
    assert send_chunk(owner, url, 0, b"0123").headers["Upload-Offset"] == "4"
    assert not Video.objects.exists()
    send_chunk(owner, url, 4, b"456789")

    video = Video.objects.get()
    assert (video.name, video.state, video.original.read_bytes()) == (
        "../Zoë 李 👀.mp4",
        "preparing",
        b"0123456789",
    )
    assert stored_files(media) == ["original"]


def test_the_metadata_come_back_as_sent_and_a_post_can_stand_for_a_patch(owner, project):
    begun = begin_upload(owner, project.pk, 10, filetype="video/mp4")
    url, sent = begun.headers["Location"], begun.request.headers["Upload-Metadata"]
    assert owner.head(url, headers=TUS).headers["Upload-Metadata"] == sent

    as_patch = {**CHUNK, "Upload-Offset": "0", "X-HTTP-Method-Override": "PATCH"}
    assert owner.post(url, content=b"0123", headers=as_patch | {"X-CSRFToken": "wrong"}).status_code == 403
    assert owner.post(url, content=b"0123", headers=as_patch).headers["Upload-Offset"] == "4"


def test_a_sender_who_missed_the_last_answer_does_not_make_a_second_video(owner, url):
    send_chunk(owner, url, 0, b"0123456789")
    assert send_chunk(owner, url, 0, b"0123456789").status_code == 409
    assert send_chunk(owner, url, 10, b"").status_code == 409
    assert offset(owner, url) == 10
    assert Video.objects.get().original.read_bytes() == b"0123456789"


def test_a_chunk_torn_by_a_crash_is_written_over(owner, url):
    send_chunk(owner, url, 0, b"0123")
    Upload.objects.get().path.write_bytes(b"0123torn")
    send_chunk(owner, url, offset(owner, url), b"456789")
    assert Video.objects.get().original.read_bytes() == b"0123456789"


def test_of_chunks_sent_at_once_exactly_one_counts(owner, url):
    chunks = [bytes([letter]) * 5 for letter in b"abcd"]
    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(lambda chunk: send_chunk(owner, url, 0, chunk).status_code, chunks))
    assert sorted(statuses) == [204, 409, 409, 409]
    assert Upload.objects.get().path.read_bytes() == chunks[statuses.index(204)]


def test_a_chunk_that_does_not_fit_changes_nothing(owner, url):
    send_chunk(owner, url, 0, b"0123")
    assert send_chunk(owner, url, 5, b"5").status_code == 409
    assert send_chunk(owner, url, 4, b"456789+").status_code == 413
    assert send_chunk(owner, url, "four", b"4").status_code == 400
    assert owner.patch(url, content=b"4", headers={**TUS, "Upload-Offset": "4"}).status_code == 415
    assert owner.head(url).status_code == 412
    assert (offset(owner, url), Upload.objects.get().path.read_bytes()) == (4, b"0123")


@pytest.mark.parametrize(
    ("length", "status", "cause"),
    [(0, 400, "film.mp4 is empty"), (10**12, 413, "100 GB"), (-1, 400, "Upload-Length")],
)
def test_an_impossible_length_is_refused_before_any_byte(owner, project, length, status, cause):
    response = begin_upload(owner, project.pk, length)
    assert response.status_code == status
    assert cause in response.json()["detail"]
    assert not Upload.objects.exists()


def test_a_file_larger_than_the_disk_is_refused(owner, project, settings):
    settings.MAX_VIDEO_BYTES = 10**18
    assert "free space" in begin_upload(owner, project.pk, 10**17).json()["detail"]


def test_an_upload_is_its_senders_alone(teammate, url):
    assert send_chunk(teammate, url, 0, b"0").status_code == 404


def test_uploads_that_are_given_up_or_abandoned_leave_nothing(owner, project, url, media):
    owner.delete(url, headers=TUS)
    begin_upload(owner, project.pk, 10)
    Upload.objects.update(updated_at=timezone.now() - ABANDONED_AFTER)
    begin_upload(owner, project.pk, 10)
    sweep_uploads()
    assert stored_files(media) == [Upload.objects.get().path.name]
