"""Tables 2 and 3, and Figure 13."""

import platform
import time
from collections.abc import Callable, Sequence
from dataclasses import astuple, replace
from functools import partial

import numpy as np

from tracking.engine import arrays, run
from tracking.engine.cache import folder_for
from tracking.engine.evaluation.clips import Clip
from tracking.engine.evaluation.tables import Label, Table
from tracking.engine.models.runtime import cores
from tracking.engine.recognition.recogniser import Recogniser
from tracking.engine.rendering.chart import timeline_svg
from tracking.engine.settings import METHODS, TRACKERS, RunSettings

HEADINGS = ("Method", "Stride")
FIGURE_13 = {"faces only": "Faces only", "ViCTer": "ViCTer (StrongSORT)"}


def configurations(settings: RunSettings, strides: Sequence[int]) -> dict[Label, RunSettings]:
    """The finest stride first, since the others can take their detections from it."""
    rows: dict[Label, RunSettings] = {}
    for stride in sorted(strides):
        rows[METHODS["faces"].label, str(stride)] = replace(settings, method="faces", stride=stride)
        for tracker, name in reversed(TRACKERS.items()):
            rows[f"ViCTer ({name})", str(stride)] = replace(
                settings, method="victer", stride=stride, tracker=tracker
            )
    return rows | {(METHODS[method].label, ""): RunSettings(method) for method in ("dvt", "context")}


def accuracy_tables(clips: list[Clip], rows: dict[Label, RunSettings]) -> tuple[list[Table], dict[str, str]]:
    """Table 2 with its precision and recall, and each clip's Figure 13 as SVG."""
    tables = {
        "iou": Table("table-2", "Table 2: IoU (%)", HEADINGS, 1),
        "precision": Table("precision", "Precision (%)", HEADINGS, 1),
        "recall": Table("recall", "Recall (%)", HEADINGS, 1),
    }
    figures = {}
    for clip in clips:
        if clip.truth is None:
            continue
        lanes = {label: run.perform(clip.task(settings)).lanes() for label, settings in rows.items()}
        for label, predicted in lanes.items():
            score = clip.truth.score(predicted)
            for name, table in tables.items():
                ratio = getattr(score, name)
                table.put(label, clip.name, ratio and 100 * ratio)
        finest = next(iter(rows))[1]
        drawn = {name: lanes[method, finest] for name, method in FIGURE_13.items()}
        figures[clip.name] = timeline_svg(drawn, clip.truth.slots, clip.video.clock)
    return list(tables.values()), figures


def time_table(clips: list[Clip], rows: dict[Label, RunSettings]) -> Table:
    """No cached analysis is used. Runs reuse the tuned weights, whose making is timed by itself."""
    table = Table("table-3", "Table 3: training in seconds, and runs over the video's length", HEADINGS, 3)
    for clip in clips:
        _time_clip(table, clip, rows)
    return table


def _time_clip(table: Table, clip: Clip, rows: dict[Label, RunSettings]) -> None:
    settings = next(iter(rows.values()))
    if clip.task(settings).finetune != "off":
        untrained = replace(clip.task(settings, use_cache=False), cache_training=False)
        seconds = _timed(clip, f"training {settings}", lambda: Recogniser(untrained).report)
        table.put(("Model training [s]", ""), clip.name, seconds)
    _ = Recogniser(clip.task(settings)).report
    for label, settings in rows.items():
        seconds = _timed(clip, repr(settings), partial(run.perform, clip.task(settings, use_cache=False)))
        table.put(label, clip.name, seconds / clip.video.clock.duration)


def _timed(clip: Clip, what: str, work: Callable[[], object]) -> float:
    """Remembered for this machine, so that an evaluation can resume."""
    models = clip.toolkit.fingerprint(*astuple(clip.toolkit.choice))
    sizes = [len(pictures) for pictures in clip.cast.values()]
    path = folder_for(clip.video, f"time {what} {models} {sizes} {platform.node()} {cores()}") / "time.npz"
    if (known := arrays.read_cached(path)) is None:
        started = time.perf_counter()
        work()
        arrays.write(path, known := {"seconds": np.array(time.perf_counter() - started)})
    return float(known["seconds"])
