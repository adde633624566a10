"""Long films, made of the clips' cached analyses end to end."""

from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

import numpy as np

from annotations.timeline.slots import Slot
from tests.benchmarks.cases import joined, only
from tests.benchmarks.clips import clips
from tracking.engine.context.analysis.result import VECTORS, Analysis
from tracking.engine.references import References

PEOPLE = 18
"""In the clips."""


class Film(NamedTuple):
    analysis: Analysis
    references: References
    truth: dict
    """By place in the cast."""


def person(clip, character):
    if clip.source == "tos":
        sniper = {"tos_battle": 0, "tos_opening": 3}[clip.folder.name]
        return "sniper" if character == sniper else (clip.folder.name, character)
    return (clip.source, character)


def film(seconds, characters):
    """Clips of one source are kept apart, and each character's pictures are from their first scene.

    For a cast of more than PEOPLE, every other round has its vectors reversed, which makes other people.
    """
    order = [clips()[place] for place in (0, 3, 4, 6, 1, 5, 2, 7)]
    rounds = [(clip, step) for step in (1, -1)[: 1 + (characters > PEOPLE)] for clip in order]
    analyses, pictures, places, truth, frames = [], [], {}, {}, 0
    for clip, step in cycle(rounds):
        if sum(one.clock.duration for one in analyses) >= seconds:
            break
        tracks = clip.analysis.tracks
        analyses.append(
            replace(clip.analysis, tracks=tracks | {name: tracks[name][:, ::step] for name in VECTORS})
        )
        for character, slots in clip.truth.items():
            who = (person(clip, character), step)
            if who not in places and len(places) < characters:
                places[who] = len(places)
                own = only(clip.references, clip.references.owners == character)
                pictures += [
                    (places[who], *each) for each in zip(own.faces[:, ::step], own.qualities, strict=True)
                ]
            if who in places:
                truth.setdefault(places[who], []).extend(
                    Slot(start + frames, end + frames) for start, end in slots
                )
        frames += clip.analysis.clock.frames
    columns = map(np.array, zip(*pictures, strict=True))
    return Film(joined(analyses), References(*columns, order[0].references.distances), truth)
