"""`context` on harder versions of the clips, which stand in for footage that we don't have."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot, intersect, length
from tests.benchmarks.clips import (
    clips,
    in_black_and_white,
    print_table,
    ratios,
    sample_film,
    toolkit,
    with_dissolves,
)
from tests.support.namer import Namer
from tracking.engine import arrays
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.presence import slots_of
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.models.choice import ModelChoice

AS_GIVEN, ABSENT, UNLABELLED = "as given", "two absent characters added", "a character left unlabelled"


@dataclass(frozen=True)
class Case:
    kind: str
    source: str
    choice: ModelChoice
    analysis: Analysis
    namer: Namer
    truth: dict
    """By place in the cast."""

    def slots(self, weights):
        weights = weights.for_models(self.choice)
        naming = self.namer(weights)
        return {place: slots_of(self.analysis, naming, place, weights) for place in self.truth}

    def ratios(self, weights):
        return ratios(self.truth, self.slots(weights))


def case(kind, clip, references=None, analysis=None):
    """`references` are owned by the clip's character ids. An id that has no ground truth is absent."""
    references, analysis = references or clip.references, analysis or clip.analysis
    ids, places = np.unique(references.owners, return_inverse=True)
    truth = {place: clip.truth.get(character, []) for place, character in enumerate(ids.tolist())}
    kind = kind if clip.models == "standard" else f"portable, {kind}"
    namer = Namer(analysis, replace(references, owners=places))
    return Case(kind, clip.source, toolkit(clip.models).choice, analysis, namer, truth)


def only(references, rows):
    return replace(
        references, **{name: getattr(references, name)[rows] for name in ("owners", "faces", "qualities")}
    )


def with_absent(references, others):
    for place, other in enumerate(others):
        own = only(other, other.owners == place)
        for face, quality in zip(own.faces, own.qualities, strict=True):
            references = references.plus(100 + place, face, quality)
    return references


def excerpt(kind, clip, start, end):
    """With only the tracks and the ground truth of the shots that begin in these seconds."""
    whole = clip.analysis
    frames = Slot(
        *whole.shot_edges[np.searchsorted(whole.clock.edges[whole.shot_edges], [start, end])].tolist()
    )
    kept = (whole.first >= frames.start) & (whole.first < frames.end)
    sightings = {name: column[kept[whole.owners]] for name, column in whole.sightings.items()}
    part = replace(
        whole, sightings=sightings, tracks={name: column[kept] for name, column in whole.tracks.items()}
    )
    found = case(kind, clip, analysis=part)
    return replace(found, truth={place: intersect(slots, [frames]) for place, slots in found.truth.items()})


def joined(analyses):
    """The analyses of videos played one after another."""
    frames = np.cumsum([0, *(one.clock.frames for one in analyses)])
    seconds = np.cumsum([0, *(one.clock.duration for one in analyses)])
    starts = list(zip(analyses, frames, seconds, strict=False))
    return Analysis(
        FrameClock(np.concatenate([[0], *(one.clock.edges[1:] + time for one, _, time in starts)])),
        np.concatenate([np.r_[0, one.cuts] + frame for one, frame, _ in starts])[1:],
        np.concatenate([one.samples + frame for one, frame, _ in starts]),
        arrays.join([{**one.sightings, "frame": one.sightings["frame"] + frame} for one, frame, _ in starts]),
        arrays.join([one.tracks for one in analyses]),
    )


@cache
def cases():
    found = []
    for models in ("standard", "portable"):
        every = clips(models)
        for place, clip in enumerate(every):
            own = clip.references
            strangers = [other for other in every[place:] + every[:place] if other.source != clip.source][
                1::2
            ]
            found.append(case(AS_GIVEN, clip))
            found.append(case(ABSENT, clip, with_absent(own, [other.references for other in strangers[:2]])))
            found.append(excerpt("twenty seconds of it", clip, 24, 44))
            leads = list(clip.cast)[: 3 if models == "standard" else 1]
            found += [case(UNLABELLED, clip, only(own, own.owners != lead)) for lead in leads]
            if models == "standard":
                found.append(case("one picture each", clip, only(own, slice(1, None, 2))))
                found.append(case("black and white", in_black_and_white(clip)))
                found.append(case("cuts turned into dissolves", with_dissolves(clip)))
                longer = joined([clip.analysis, strangers[0].analysis])
                found.append(case("followed by another film", clip, analysis=longer))
                if clip.source in ("drama", "lava"):
                    [twin] = [other for other in every if other.source == clip.source and other != clip]
                    found.append(case("pictures from another scene", clip, twin.references))
        film = sample_film(models)
        found += [case("sample film", film), case("sample film", film, only(film.references, slice(2)))]
        found.append(excerpt("sample film", film, 8, 15))
    return found


def means_by_kind(figures):
    kinds = np.array([one.kind for one in cases()])
    return {kind: np.asarray(figures)[kinds == kind].mean(0) for kind in dict.fromkeys(kinds.tolist())}


def main():
    means = means_by_kind([one.ratios(WEIGHTS) for one in cases()])
    print_table(
        "Harder cases", ["Case", "IoU", "Precision", "Recall"], [[kind, *row] for kind, row in means.items()]
    )
    shares = {}
    for one in cases():
        for place, slots in one.slots(WEIGHTS).items():
            if ABSENT in one.kind and not one.truth[place]:
                share = length(Slot(*slot[:2]) for slot in slots) / one.analysis.clock.frames
                shares.setdefault(one.kind, []).append(share)
    rows = [
        [kind, len(found), sum(share >= 0.02 for share in found), max(found)]
        for kind, found in shares.items()
    ]
    print_table(
        "Running time given to absent characters", ["Case", "Characters", "Given 2% or more", "Most"], rows
    )
