import numpy as np
import pytest

from annotations.errors import UserError
from annotations.media.decode import read_frame
from annotations.timeline import metrics
from tracking.engine import boxes
from tracking.engine.dvt.query import Query
from tracking.engine.dvt.scene import FrameScene
from tracking.engine.models.embedders import unit
from tracking.engine.pictures import drawn_face, find_faces
from tracking.engine.run import track
from tracking.engine.settings import RunSettings
from tracking.engine.task import Task
from tracking.engine.types import Box

DVT = RunSettings("dvt")


@pytest.fixture(scope="module")
def admiral(film, toolkit):
    """On the left of the two-shot, halfway through the film."""
    [box] = find_faces(toolkit, read_frame(film, 280).rgb()[:, :384].copy())
    return drawn_face(toolkit, film, 280, Box(box.left - 15, box.top - 9, box.right + 4, box.bottom + 20))


def test_a_drawn_box_finds_its_person_before_and_after_that_frame(film, admiral, truth, toolkit):
    result = track(film, {0: [admiral]}, DVT, toolkit)
    score = metrics.score({0: truth[0]}, result.lanes())
    assert score.precision > 0.95
    assert score.recall > 0.5
    assert result.slots[0][0].end < 250
    assert result.slots[0][-1].start > 312
    drawn = result.tracks.between(290, 291).face * np.array([film.width, film.height] * 2)
    assert boxes.overlap(drawn, np.array([admiral.box])).item() > 0.5


def test_the_query_is_the_mean_over_five_tracked_frames(film, admiral, toolkit):
    query = Query.of(Task(film, {}, DVT, toolkit), [admiral])
    scene, box, embeddings = None, query.seen[280], []
    for frame in range(280, 285):
        scene = FrameScene(toolkit, read_frame(film, frame), scene)
        box = box if frame == 280 else scene.follow(box)
        embeddings.append(scene.embed(box))
    assert query.embedding == pytest.approx(unit(np.mean(embeddings, 0)), abs=1e-5)


def test_the_query_frame_counts_however_many_are_skipped(film, admiral, toolkit):
    result = track(film, {0: [admiral]}, RunSettings("dvt", skip=1000, similarity=1), toolkit)
    assert [slot.start for slot in result.slots[0]] == [280]


def test_a_box_with_no_face_in_it_is_refused(film, toolkit):
    with pytest.raises(UserError, match="no face was found in that box of frame 280"):
        drawn_face(toolkit, film, 280, Box(0, 0, 30, 30))
