"""Whole runs with the real models."""

from dataclasses import replace

import numpy as np
import pytest
import skimage.data

from annotations.errors import UserError
from annotations.formats import cfiv
from annotations.media.decode import decode, read_frame
from annotations.media.probe import probe
from annotations.timeline import metrics
from annotations.timeline.slots import Slot
from tests.support.videos import encode, flag_as_turned
from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.analysis.analyser import analyse
from tracking.engine.models.choice import choose_models
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.pictures import find_faces, labelled_cast
from tracking.engine.recognition.detection import detect_faces
from tracking.engine.run import track
from tracking.engine.settings import METHODS, RunSettings
from tracking.engine.task import Task
from tracking.engine.types import Answer, LabelledFace

STRANGER_SHOT, COVERED_FACE, TWO_SHOT = Slot(312, 372), Slot(412, 432), Slot(250, 312)
CONTEXT = RunSettings()


def share_on(result, character, frames):
    return metrics.score({0: [frames]}, {0: result.lanes()[character]}).recall


def test_context_follows_a_covered_face_and_leaves_the_stranger_unnamed(film, cast, truth, toolkit):
    result = track(film, cast, CONTEXT, toolkit)
    assert metrics.score(truth, result.lanes()).iou > 0.85
    assert share_on(result, 1, COVERED_FACE) == 1
    assert share_on(result, 0, STRANGER_SHOT) == share_on(result, 1, STRANGER_SHOT) == 0
    assert all(0.5 <= slot.confidence <= 1 for slot in result.slots[0] if slot.evidence == "face")
    assert "face" in {slot.evidence for slot in result.slots[0]}


def test_an_unlabelled_lead_does_not_take_the_only_name(film, cast, truth, toolkit):
    result = track(film, {0: cast[0][:1]}, CONTEXT, toolkit)
    assert metrics.score({0: truth[0]}, result.lanes()).iou > 0.85


def test_the_same_input_gives_the_same_output(excerpt, cast, toolkit):
    first, second = (track(excerpt, cast, CONTEXT, toolkit, use_cache=False) for _ in range(2))
    assert all(first.slots.values())
    assert (first.slots, first.questions) == (second.slots, second.questions)


def test_answers_hold_whatever_the_evidence(film, cast, toolkit):
    answers = [Answer(0, STRANGER_SHOT, True), Answer(1, TWO_SHOT, False), Answer(1, Slot(0, 24), True)]
    result = track(film, cast, CONTEXT, toolkit, answers=answers)
    assert [share_on(result, who, frames) > 0.5 for who, frames, _ in answers] == [True, False, True]
    assert share_on(result, 0, TWO_SHOT) == 1
    assert (0, STRANGER_SHOT) not in [question[:2] for question in result.questions]


def test_a_face_labelled_in_the_video_pins_its_track(film, cast, toolkit):
    [box] = find_faces(toolkit, read_frame(film, 280).rgb()[:, :384].copy())
    # The picture itself says the astronaut; where it was clicked says the admiral's track.
    pinned = replace(cast[1][0], seen_at=(280, box))
    result = track(film, {0: cast[0], 1: cast[1], 2: [pinned]}, CONTEXT, toolkit)
    assert share_on(result, 2, Slot(276, 284)) == 1


@pytest.mark.parametrize(
    ("method", "tracker"), [("victer", "ocsort"), ("victer", "strongsort"), ("faces", ""), ("dvt", "")]
)
def test_the_papers_methods_name_the_two_shot_and_not_the_stranger(excerpt, cast, toolkit, method, tracker):
    result = track(excerpt, {**cast, 9: []}, RunSettings(method, tracker, stride=2, finetune="off"), toolkit)
    # Faces alone leave a gap wherever one is not recognised, which the tracker fills.
    least = 0.5 if method == "faces" else 1
    assert all(share_on(result, who, Slot(0, 6)) >= least for who in (0, 1))
    assert [share_on(result, who, Slot(8, 12)) for who in (1, 9)] == [0, 0]
    assert result.models["face_detector"] == "mtcnn"
    assert set(result.tracks.between(0, 6).character.tolist()) - {NOBODY} == {0, 1}


def test_a_coarser_stride_takes_its_faces_from_a_finer_one(excerpt, toolkit):
    def faces(stride, use_cache):
        reports = []
        found = detect_faces(Task(excerpt, {}, CONTEXT, toolkit, use_cache=use_cache), stride, reports.append)
        return found["frames"].tolist(), found["boxes"].tolist(), bool(reports)

    faces(1, True)
    assert faces(3, True) == (*faces(3, False)[:2], False)


def test_corrected_cuts_replace_the_detected_ones(film, cast, toolkit):
    task = Task(film, cast, CONTEXT, toolkit)
    detected = analyse(task, lambda _: None).cuts.tolist()
    moved = [TWO_SHOT.end - 5 if cut == TWO_SHOT.end else cut for cut in detected]
    assert moved != detected
    assert analyse(replace(task, cuts=lambda _: moved), lambda _: None).cuts.tolist() == moved
    assert analyse(task, lambda _: None).cuts.tolist() == detected


@pytest.mark.parametrize("method", METHODS)
def test_a_video_with_no_people_gives_an_empty_timeline_and_a_note(cast, toolkit, method, tmp_path):
    video = probe(encode(tmp_path / "sky.mp4", [np.full((90, 160, 3), (90, 140, 220), np.uint8)] * 8))
    result = track(video, cast, RunSettings(method), toolkit)
    assert result.slots == {0: [], 1: []}
    assert "were found in this video" in result.notes[0]


def test_a_turned_and_stretched_video_gives_the_clean_ones_slots(film, cast, toolkit, tmp_path):
    # Each has a shot alone, so no name hangs on the noise of encoding.
    pictures = [frame.rgb(512) for frame in decode(film, 96, 144) if frame.index % 4 == 0]
    excerpt = probe(encode(tmp_path / "clean.mp4", pictures, rate=6))
    sideways = [frame.rgb().swapaxes(0, 1)[:, ::-1].copy() for frame in decode(excerpt)]
    encode(tmp_path / "sideways.mp4", sideways, "-vf", "setsar=1,scale=iw:ih*4/3", "-crf", 8, rate=6)
    flag_as_turned(tmp_path / "sideways.mp4", tmp_path / "phone.mov", 90)
    phone = probe(tmp_path / "phone.mov")
    assert phone.width / phone.height == pytest.approx(16 / 9, abs=0.01)
    clean, turned = (track(video, cast, CONTEXT, toolkit) for video in (excerpt, phone))
    assert turned.lanes() == clean.lanes() == {0: [Slot(0, 6)], 1: [Slot(6, 12)]}


def test_progress_rises_and_raising_from_it_stops_the_run(film, cast, toolkit):
    reports = []

    def cancel_early(stage, done):
        reports.append(done)
        if done > 0.05:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        track(film, cast, CONTEXT, toolkit, cancel_early, use_cache=False)
    assert reports == sorted(reports)
    assert reports[-1] < 0.9


def test_a_cast_without_pictures_is_refused(film, toolkit):
    with pytest.raises(UserError, match="No character has a face picture"):
        track(film, {0: []}, CONTEXT, toolkit)


def test_the_portable_models_track_too(film, sample_folder, tmp_path):
    # At the film's own size. Shrunk, the pilot's face is on the edge of what DINOv2 recognises.
    pictures = [frame.rgb() for frame in decode(film, 288, 336) if frame.index % 4 == 0]
    video = probe(encode(tmp_path / "excerpt.mp4", pictures, rate=6))
    toolkit = Toolkit(choose_models("portable"))
    result = track(video, labelled_cast(toolkit, cfiv.face_files(sample_folder / "face")), CONTEXT, toolkit)
    assert result.lanes() == {0: [Slot(0, 6)], 1: [Slot(0, 6)]}
    assert set(result.models.values()) == {"mtcnn", "dinov2-small", "detr-resnet-50"}


def test_on_real_footage_context_finds_the_cast_and_not_an_absent_character(shared, toolkit):
    parts = cfiv.find_parts(shared / "clips" / "lava_standoff")
    video, photo = probe(parts.video), skimage.data.astronaut()
    cast = labelled_cast(toolkit, cfiv.face_files(parts.faces))
    result = track(video, {**cast, 2: [LabelledFace(photo, *find_faces(toolkit, photo))]}, CONTEXT, toolkit)
    assert metrics.score(cfiv.read_time_slot_folder(parts.time_slots, video.clock), result.lanes()).iou > 0.9
    assert result.slots[2] == []


def test_one_person_under_two_names_is_noted_by_picture(excerpt, cast, toolkit):
    [note, *_] = track(excerpt, {0: cast[0][:1], 1: cast[1], 2: cast[0][1:]}, CONTEXT, toolkit).notes
    assert note.startswith(f"{cast[0][0].name} and {cast[0][1].name} look like one person")
