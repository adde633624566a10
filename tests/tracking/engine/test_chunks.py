import hashlib

import numpy as np
import pytest

from annotations.folders import cache_dir
from annotations.media.probe import probe
from tests.support.videos import frame_number, numbered_video
from tracking.engine import arrays, chunks
from tracking.engine.cache import forget


@pytest.fixture
def video(tmp_path, monkeypatch):
    monkeypatch.setenv("VICTER_DATA_DIR", str(tmp_path / "data"))
    return probe(numbered_video(tmp_path / "film.mp4", frames=130, rate=10))


def read_numbers(video, recipe="numbers", use_cache=True, fail_at=None):
    """The numbers drawn in the frames, and the first frames of the chunks that were really read."""
    read = []

    def analyser(chunk, frames):
        if chunk.start == fail_at:
            raise ZeroDivisionError
        numbers = [frame_number(frame.rgb()) for frame in frames]
        read.append(chunk.start)
        return {"numbers": np.array(numbers)}

    parts = chunks.analyse(video, recipe, lambda: analyser, lambda done: None, use_cache)
    return arrays.join(parts)["numbers"].tolist(), sorted(read)


def test_the_chunks_cover_each_frame_once_and_are_then_cached(video):
    assert read_numbers(video) == (list(range(130)), [0, 32, 65, 98])
    assert read_numbers(video) == (list(range(130)), [])
    assert (
        read_numbers(video, recipe="other")[1] == read_numbers(video, use_cache=False)[1] == [0, 32, 65, 98]
    )


def test_an_interrupted_analysis_resumes(video):
    with pytest.raises(ZeroDivisionError):
        read_numbers(video, fail_at=98)
    saved = {int(path.name.partition("-")[0]) for path in cache_dir().rglob("*.npz")}
    assert read_numbers(video) == (list(range(130)), sorted({0, 32, 65, 98} - saved))


def test_a_damaged_chunk_is_analysed_again(video):
    read_numbers(video)
    [path] = cache_dir().rglob("32-65.npz")
    path.write_bytes(path.read_bytes()[:100])
    assert read_numbers(video) == (list(range(130)), [32])


def test_the_cache_follows_a_videos_content_and_not_its_name(video, tmp_path):
    read_numbers(video)
    (copy := tmp_path / "copy.mp4").write_bytes(video.path.read_bytes())
    assert read_numbers(probe(copy))[1] == []
    numbered_video(copy, "-vf", "hflip", frames=130, rate=10)
    assert read_numbers(probe(copy))[1] == [0, 32, 65, 98]


def test_forgetting_a_video_deletes_its_analyses(video):
    read_numbers(video)
    forget(hashlib.sha256(video.path.read_bytes()).hexdigest())
    assert list(cache_dir().rglob("*.npz")) == []
