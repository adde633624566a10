"""How well the proposed groups name a cast. The user who types the names is simulated."""

from collections import Counter
from functools import cache
from itertools import permutations

import numpy as np

from tests.benchmarks.clips import clips, print_table, ratios, toolkit
from tests.support.namer import Namer
from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.discovery.matching import choose_pictures, lookalikes, suggest
from tracking.engine.discovery.people import find_people
from tracking.engine.discovery.stills import cut_stills
from tracking.engine.models.table import model_named
from tracking.engine.references import References
from tracking.engine.run import track
from tracking.engine.settings import RunSettings
from tracking.engine.types import LabelledFace

# The clips whose characters are the same people under the same numbers.
SAME_CAST = [("drama_sofa", "drama_telescope"), ("lava_standoff", "lava_duel")]


def distances_of(clip):
    return model_named(toolkit(clip.models).choice.face_embedder).distances


@cache
def people_in(clip):
    return find_people(clip.analysis, WEIGHTS.for_models(toolkit(clip.models).choice), distances_of(clip))


def faces_of(clip, person):
    tracks = clip.analysis.tracks
    return tracks["face"][person.tracks].astype(np.float32), tracks["quality"][person.tracks]


@cache
def track_names(clip):
    """The truth has no boxes. So a track is whom the clip's own pictures make it, if the truth agrees."""
    weights, cast = WEIGHTS.for_models(toolkit(clip.models).choice), list(clip.cast)
    names = Namer(clip.analysis, clip.references)(weights).names
    middles = (clip.analysis.first + clip.analysis.last) // 2
    return [
        cast[name] if name != NOBODY and any(a <= middle < b for a, b in clip.truth[cast[name]]) else None
        for name, middle in zip(names, middles, strict=True)
    ]


def who_is(clip, person):
    """The character whom a user would see in a group, or None for someone else."""
    return Counter(track_names(clip)[track] for track in person.tracks).most_common(1)[0][0]


@cache
def named(clip):
    """Each character's first group, as a place in the list, and the pictures that the app picks from it."""
    places, cast = {}, {}
    for place, person in enumerate(people_in(clip)):
        if (who := who_is(clip, person)) is not None and who not in cast:
            tracks = person.tracks[choose_pictures(*faces_of(clip, person))]
            stills = cut_stills(clip.video, clip.analysis, tracks.tolist())
            places[who], cast[who] = place + 1, [LabelledFace(still.image, still.box) for still in stills]
    return places, dict(sorted(cast.items()))


def embeddings(clip):
    """Of each character's picked pictures, as the app stores them."""
    groups = {who: faces_of(clip, people_in(clip)[place - 1]) for who, place in named(clip)[0].items()}
    return {who: faces[choose_pictures(faces, qualities)] for who, (faces, qualities) in groups.items()}


def iou(clip, cast):
    slots = track(clip.video, cast, RunSettings(), toolkit(clip.models)).slots if cast else {}
    return ratios(clip.truth, slots)[0]


def naming(models):
    rows = []
    for clip in clips(models):
        places, cast = named(clip)
        found = [f"{len(cast)} of {len(clip.cast)}", ", ".join(map(str, sorted(places.values())))]
        rows.append([clip.folder.name, len(people_in(clip)), *found, iou(clip, cast), iou(clip, clip.cast)])
    header = ["Clip", "Groups", "Cast found", "At places", "IoU, picked pictures", "IoU, the clip's pictures"]
    mean = ["**mean**", "", "", "", *np.mean([row[-2:] for row in rows], 0)]
    print_table(f"Naming one group for each character ({models} models)", header, [*rows, mean])


def suggestions(models):
    """The cast that was named in one clip, against the groups that would be named in another."""
    counts = {same: {"right": 0, "none": 0, "wrong": 0} for same in (True, False)}
    for first, second in permutations(clips(models), 2):
        same = {first.folder.name, second.folder.name} in map(set, SAME_CAST)
        if not named(first)[1] or (first.source == second.source and not same):
            continue
        faces = embeddings(first)
        for who, place in named(second)[0].items():
            guess = suggest(*faces_of(second, people_in(second)[place - 1]), faces, distances_of(second))
            counts[same]["none" if guess is None else "right" if same and guess == who else "wrong"] += 1
    rows = [["The same cast", *counts[True].values()], ["Another film", *counts[False].values()]]
    print_table(f"Suggestions ({models} models)", ["Second clip", "Right", "None", "Wrong"], rows)


def flags(models):
    """Each picked picture, embedded as an uploaded one is, under its own name and then under each other."""
    right, wrong = [], []
    for clip in clips(models):
        if len(named(clip)[1]) < 2:
            continue
        known = References.of(toolkit(models), named(clip)[1])
        owners = known.owners.tolist()
        right += [flag is not None for flag in lookalikes(known.faces, owners, known.distances)]
        for row, owner in enumerate(owners):
            for other in set(owners) - {owner}:
                moved = [*owners[:row], other, *owners[row + 1 :]]
                wrong.append(lookalikes(known.faces, moved, known.distances)[row] is not None)
    rows = [["Its own", len(right), sum(right)], ["Another's", len(wrong), sum(wrong)]]
    print_table(f"Flags ({models} models)", ["Picture's name", "Pictures", "Flagged"], rows)


def main():
    for models in ("standard", "portable"):
        naming(models)
        suggestions(models)
        flags(models)
