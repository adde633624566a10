"""Answers, questions and reasons, on scripted analyses."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotations.timeline.slots import Slot, intersect, length
from tests.support.scripts import SHOT, analysed, pictures_of
from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.naming import window
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.context.review.claims import honour
from tracking.engine.context.review.review import Review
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


def test_in_a_long_film_an_answer_reaches_its_own_minutes(monkeypatch):
    monkeypatch.setattr(window, "MOST_TRACKS", 6)
    film = review("A X A X A X " * 2, "AZ")
    pins = [Pin(ord("Z"), 7 * SHOT, FIRST_BODY)]
    result = film.result(pins)
    assert spelt(result) == "A.A.A.AZAZAZ"
    assert {question.frames.start // (6 * SHOT) for question in film.questions(pins, result)} == {0, 1}
    assert result.reasons.chain(result.tracks, ord("Z"), shot(11)).steps[-1].link == "pointed"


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
