"""The ViCTer paper's tables by `victer evaluate`, with and without fine-tuning. Run it on an idle machine."""

import time
from collections import defaultdict
from dataclasses import replace

import numpy as np
from PIL import Image

from annotations.folders import data_dir
from annotations.media.decode import decode_each
from tests.benchmarks.clips import clips, made, toolkit
from tracking.engine import boxes
from tracking.engine.recognition.detection import detect_faces, rows_of
from tracking.engine.recognition.recogniser import Recogniser
from tracking.engine.run import track
from tracking.engine.settings import RunSettings
from tracking.engine.task import Task
from victer_web.cli import main as victer

MOST_FACES = 100  # for each character, as in CFIV
TIMED = "sitcom_three_scenes"  # the one clip in 720p


def label_faces(clip):
    """Model-labelled: MTCNN's faces on context's tracks, in frames where its names are the true ones.

    None of these frames is among those that training gathers from.
    """
    task = Task(clip.video, {}, RunSettings(), toolkit())
    faces = detect_faces(task, 2, lambda _: None)
    tracks, labelled = track(clip.video, clip.cast, RunSettings(), toolkit()).tracks, defaultdict(list)
    for frame in np.unique(faces["frames"][faces["frames"] % 4 == 2]).tolist():
        seen = tracks.between(frame, frame + 1)
        present = {who for who, slots in clip.truth.items() if any(a <= frame < b for a, b in slots)}
        if set(seen.character.tolist()) - {-1} == present:
            found = faces["boxes"][rows_of(faces, frame)]
            for box, overlaps in zip(found, boxes.overlap(found / task.size, seen.face), strict=True):
                if len(names := set(seen.character[overlaps > 0.5].tolist())) == 1:
                    labelled[names.pop()].append((frame, box))
    return labelled


def add_test_set(clip, folder):
    for name in ("test", "unseen"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for path in clip.folder.iterdir():
        (folder / path.name).symlink_to(path)
    for who, faces in label_faces(clip).items():
        chosen = dict(faces[row] for row in np.linspace(0, len(faces) - 1, MOST_FACES).astype(int))
        for frame in decode_each(clip.video, chosen):
            box = chosen[frame.index]
            around = boxes.around(boxes.centres(box), [1.6 * boxes.sizes(box).max()] * 2)
            path = folder / ("unseen" if who < 0 else "test") / f"{max(who, 0)}_{frame.index}.png"
            Image.fromarray(boxes.cut_out(frame.rgb(), around, 256, 256)).save(path)


def folder_with_test_sets():
    def make(folder):
        for clip in clips():
            add_test_set(clip, folder / clip.folder.name)

    return made("with-test-faces", make)


def time_longest_training():
    clip = max(clips(), key=lambda clip: clip.video.clock.frames)
    task = Task(clip.video, clip.cast, RunSettings("faces", finetune="top"), toolkit(), use_cache=False)
    started, recogniser = time.perf_counter(), Recogniser(replace(task, cache_training=False))
    assert recogniser.report
    faces, seconds = len(recogniser.gathered.unlabelled), time.perf_counter() - started
    print(f"\nGathering, training on and mapping {faces} faces of {clip.folder.name}: {seconds:.0f} s")


def main():
    for finetune, tables in (("top", "123"), ("off", "2")):
        options = ["--finetune", finetune, "--models", "standard", "--timed", TIMED]
        options += [f"--table={table}" for table in tables]
        out = data_dir() / "evaluation" / finetune
        print(f"\n## --finetune {finetune}\n")
        victer(["evaluate", str(folder_with_test_sets()), "--out", str(out), *options], standalone_mode=False)
    time_longest_training()
