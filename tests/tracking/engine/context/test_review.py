"""Answers, questions and reasons, on scripted analyses."""

import os

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotations.timeline.slots import Slot, intersect, length
from tests.support.scripts import SHOT, analysed, pictures_of
from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.naming import window
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.context.review import memo
from tracking.engine.context.review.claims import honour
from tracking.engine.context.review.review import FIRST_PANELS, Review
from tracking.engine.reasons import Reasons
from tracking.engine.types import Answer, Pin, PredictedSlot

FIRST_BODY = (0.1, 0.1, 0.4, 1)


def review(script, cast):
    return Review(analysed(script), [ord(letter) for letter in cast], pictures_of(cast), WEIGHTS)


def shot(number):
    return Slot(number * SHOT, (number + 1) * SHOT)


def spelt(result):
    firsts = np.unique(result.tracks.track, return_index=True)[1]
    return "".join("." if who == NOBODY else chr(who) for who in result.tracks.character[firsts])


def test_saying_who_a_stranger_is_spreads_to_their_other_tracks_and_can_be_taken_back():
    film = review("A X AX X x A", "AZ")
    assert spelt(film.result([Pin(ord("Z"), SHOT + 5, FIRST_BODY)])) == "AZAZZZA"
    assert spelt(film.result([])) == "A.A...A"


def test_saying_that_someone_is_nobody_spreads_too():
    film = Review(analysed("A X A X x A"), [ord("A"), ord("Z")], pictures_of("AX"), WEIGHTS)
    assert spelt(film.result()) == "AZAZZA"
    assert spelt(film.result([Pin(NOBODY, 3 * SHOT, FIRST_BODY)])) == "A.A..A"


def test_an_answer_that_agrees_changes_nothing():
    film = review("A B aB Ab X a b", "AB")
    agreeing = [Answer(ord("A"), shot(0), True), Answer(ord("A"), shot(4), False)]
    assert film.result(agreeing).slots == film.result().slots


def test_no_answer_that_agrees_undoes_what_an_earlier_one_spread():
    film, pin = review("A X AX X x A", "AZ"), Pin(ord("Z"), SHOT + 5, FIRST_BODY)
    spread = film.result([pin])
    for who, lane in spread.lanes().items():
        for number in range(6):
            agreeing = Answer(who, shot(number), bool(intersect(lane, [shot(number)])))
            assert film.result([pin, agreeing]).slots == spread.slots


def test_a_no_about_one_shot_leaves_a_plain_face_named_in_the_others():
    film = review("A B A B A B", "AB")
    assert film.result([Answer(ord("A"), shot(2), False)]).lanes()[ord("A")] == [shot(0), shot(4)]


def test_a_pin_on_nothing_changes_nothing():
    film = review("A B", "AB")
    assert film.result([Pin(ord("B"), 3, (0.9, 0, 1, 0.1))]).slots == film.result().slots


FILM = review("A B aB Ab X a b", "AB")


@settings(max_examples=15, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 6), st.sampled_from([65, 66]), st.booleans()), max_size=4))
def test_the_result_agrees_with_the_last_answer_about_each_range(answers):
    lanes = FILM.result([Answer(who, shot(number), present) for number, who, present in answers]).lanes()
    for (number, who), present in {answer[:2]: answer[2] for answer in answers}.items():
        assert (length(intersect(lanes[who], [shot(number)])) > SHOT / 2) == present


@settings(max_examples=15, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 6), st.sampled_from([65, 66, NOBODY])), max_size=4))
def test_a_box_has_the_name_that_it_was_last_given(pins):
    tracks = FILM.result([Pin(who, number * SHOT, FIRST_BODY) for number, who in pins]).tracks
    for number, who in dict(pins).items():
        assert tracks.character[tracks.frame == number * SHOT][0] == who


def test_questions_lie_inside_one_shot_begin_with_the_doubtful_and_are_not_repeated():
    film = review("A B A B xB A B", "AB")
    first, *others = film.questions([], film.result())
    assert first == (ord("A"), shot(4), 4)
    assert all(start // SHOT == (end - 1) // SHOT for _, (start, end), _ in others)
    answers = [Answer(ord("A"), shot(4), False)]
    assert first[:2] not in [question[:2] for question in film.questions(answers, film.result(answers))]


@pytest.mark.parametrize("present", [False, True])
def test_no_question_comes_again_even_about_a_shot_with_no_track_near(present):
    film = review(". A B .", "AB")
    answers = [Answer(who, frames, present) for who, frames, _ in film.questions([], film.result())]
    assert len(answers) == 8
    assert film.questions(answers, film.result(answers)) == []


@pytest.fixture
def short_windows(monkeypatch):
    monkeypatch.setattr(window, "MOST_TRACKS", 6)


SCENES = "A X A X A X  A Y A Y A Y  A X A x A X"
NAMING_X = Pin(ord("Z"), SHOT, FIRST_BODY)


@pytest.mark.parametrize("cast", ["A", "AZ"], ids=["new to the cast", "not recognised"])
def test_someone_named_once_is_found_in_their_other_scenes(short_windows, cast):
    film = review(SCENES, cast)
    assert spelt(film.result([NAMING_X])) == "AZAZAZ" + "A.A.A." + "AZAZAZ"
    assert spelt(film.result([NAMING_X, NAMING_X._replace(character=NOBODY)])) == "A." * 9


def test_a_name_from_another_scene_keeps_off_what_was_answered_and_can_be_refused(short_windows):
    film, absent = review(SCENES, "AZ"), Answer(ord("Z"), shot(13), False)
    assert spelt(film.result([absent, NAMING_X]))[12:] == "A.AZAZ"
    assert spelt(film.result([NAMING_X, Pin(NOBODY, 13 * SHOT, FIRST_BODY)]))[:14] == "AZAZAZA.A.A.A."


def test_hurried_questions_cover_the_whole_film_and_catch_up_with_each_answer(short_windows, tmp_path):
    script = "A B A B A B " * 3 + "A B A xB A"
    film = Review(analysed(script), [ord("A"), ord("B")], pictures_of("AB"), WEIGHTS, cache=tmp_path)
    result, before = film.result(), len([*tmp_path.rglob("*.npz")])
    asked = film.questions([], result, hurried=True)
    assert len([*tmp_path.rglob("*.npz")]) == before + FIRST_PANELS
    assert {question.frames.start // (6 * SHOT) for question in asked} == {0, 1, 2, 3}
    said = [Answer(ord("A"), shot(0), True), Answer(ord("B"), shot(1), True)]
    assert film.questions(said, result, hurried=True) == film.questions(said, result)


def test_a_review_goes_on_from_the_cache_with_no_new_work_and_the_same_result(short_windows, tmp_path):
    def outcome(cache, statements, cast="AY"):
        film = Review(analysed(SCENES), list(map(ord, cast)), pictures_of(cast), WEIGHTS, cache=cache)
        result = film.result(statements)
        return result.slots, film.questions(statements, result)

    def files():
        return {path: path.stat().st_ino for path in tmp_path.rglob("*.npz")}

    said = [Answer(ord("Y"), shot(7), False), NAMING_X, Answer(ord("A"), shot(3), True)]
    first, kept = outcome(tmp_path, said[:2]), files()
    assert (outcome(tmp_path, said[:2]), files()) == (first, kept)
    assert outcome(tmp_path, said) == outcome(None, said)
    assert outcome(tmp_path, [], "YA") == outcome(None, [], "YA")


def test_the_cache_drops_its_oldest_work_past_its_limit(short_windows, tmp_path, monkeypatch):
    def opened(cast):
        film = Review(analysed(SCENES), list(map(ord, cast)), pictures_of(cast), WEIGHTS, cache=tmp_path)
        return film.result([NAMING_X]).slots, {*tmp_path.rglob("*.npz")}

    slots, old = opened("AY")
    for path in old:
        os.utime(path, (0, 0))
    new = opened("YA")[1] - old
    monkeypatch.setattr(memo, "MOST_BYTES", sum(path.stat().st_size for path in new))
    assert opened("YA")[1] == new
    assert opened("AY")[0] == slots


def test_a_back_of_a_head_is_explained_by_a_chain_that_ends_at_a_picture(tmp_path):
    result = review("A B b", "AB").result()
    result.reasons.save(tmp_path / "reasons.npz")
    steps, picture = Reasons.load(tmp_path / "reasons.npz").chain(result.tracks, ord("B"), shot(2))
    assert [(step.frame // SHOT, step.link) for step in steps] == [(2, "appearance"), (1, "face")]
    assert picture == 0
    assert result.reasons.chain(result.tracks, ord("A"), shot(2)).steps == []


@pytest.mark.parametrize(
    ("frames", "present", "expected"),
    [
        ((12, 18), False, [(10, 12), (18, 20)]),
        ((18, 40), False, [(10, 20)]),  # already true of most of the range
        ((18, 40), True, [(10, 18), (18, 40)]),
        ((9, 21), True, [(10, 20)]),
    ],
)
def test_slots_change_only_where_they_go_against_an_answer(frames, present, expected):
    slots = honour([PredictedSlot(10, 20, 0.9, "face")], [Answer(0, Slot(*frames), present)])
    assert [slot[:2] for slot in slots] == expected
