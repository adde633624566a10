"""Table 1, and the separations of section 4.3."""

from dataclasses import replace
from itertools import product
from statistics import fmean

import numpy as np

from annotations.media.pictures import read_picture
from tracking.engine.evaluation.clips import Clip
from tracking.engine.evaluation.tables import Table
from tracking.engine.pictures import find_faces
from tracking.engine.recognition.gathering import framed
from tracking.engine.recognition.metrics import Measures, measures
from tracking.engine.recognition.recogniser import Recogniser
from tracking.engine.settings import RunSettings
from tracking.engine.types import Box, Image, Ints, LabelledFace

UNTRAINED = "No fine-tuning"


def recognition_tables(clips: list[Clip], settings: RunSettings) -> list[Table]:
    headings = ("Training", "Labels")
    accuracy = Table("table-1", "Table 1: face recognition accuracy (%)", headings, 2)
    separation = Table("separation", "Section 4.3: average separation from strangers", headings, 3)
    missed = Table("false-negatives", "Section 4.3: false-negative rate (%)", headings, 1)
    for clip in clips:
        if not clip.test_pictures:
            continue
        for label, found in _measure(clip, settings).items():
            accuracy.put(label, clip.name, found.accuracy and 100 * found.accuracy)
            if apart := found.separations.values():
                separation.put(label, clip.name, fmean(one.average for one in apart))
                missed.put(label, clip.name, 100 * fmean(one.false_negative_rate for one in apart))
    return [accuracy, separation, missed]


def _measure(clip: Clip, settings: RunSettings) -> dict[tuple[str, str], Measures]:
    crops, truth = _test_faces(clip)
    supervised = replace(settings, training=replace(settings.training, unlabelled_weight=0))
    trainings = {
        UNTRAINED: replace(settings, finetune="off"),
        "Supervised": supervised,
        "Semi-supervised": settings,
    }
    found = {}
    for labels, (name, chosen) in product((1, 2), trainings.items()):
        if any(len(pictures) < labels for pictures in clip.cast.values()):
            continue
        task = clip.task(chosen, {who: pictures[:labels] for who, pictures in clip.cast.items()})
        made = Recogniser(task)
        if name == UNTRAINED:
            distances = made.distances(made.embedder, made.embedder(crops))
            found[name, str(labels)] = measures(made.characters, distances, None, truth)
        elif made.tuned:
            for stage, row in enumerate((name, f"{name} + triplet loss"), 1):
                network = made.tuned.network(task, stage)
                embeddings = network.embedder(crops)
                guesses = made.characters[network.chances(embeddings).argmax(1)]
                distances = made.distances(network.embedder, embeddings)
                found[row, str(labels)] = measures(made.characters, distances, guesses, truth)
    return found


def _test_faces(clip: Clip) -> tuple[list[Image], Ints]:
    """Each picture counts: by its largest face, or whole if none is found in it."""
    crops, truth = [], []
    for who, paths in clip.test_pictures.items():
        for done, path in enumerate(paths):
            clip.progress(f"{clip.name}: Reading the test faces", done / len(paths))
            image = read_picture(path, str(path))
            box, *_ = find_faces(clip.toolkit, image) or [Box(0, 0, *image.shape[1::-1])]
            crops += framed(clip.toolkit, [LabelledFace(image, box)])
            truth.append(who)
    return crops, np.array(truth)
