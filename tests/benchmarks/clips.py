"""The clips, their cached analyses, and the tables that the benchmarks print."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from pathlib import Path

import numpy as np
from PIL import Image

from annotations.folders import data_dir
from annotations.formats import cfiv
from annotations.media.probe import probe
from annotations.timeline import metrics
from annotations.timeline.slots import Slot
from tests.support import SHARED
from tests.support.videos import ffmpeg
from tracking.engine.context.analysis.analyser import analyse
from tracking.engine.models.choice import choose_models
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.pictures import labelled_cast
from tracking.engine.references import References
from tracking.engine.settings import RunSettings
from tracking.engine.task import Task
from tracking.sample.film import render_sample


@cache
def toolkit(models="standard"):
    return Toolkit(choose_models(models))


@dataclass(frozen=True)
class Clip:
    folder: Path
    models: str = "standard"

    @property
    def source(self):
        """Clips of one source share a cast."""
        return self.folder.name.partition("_")[0]

    @cached_property
    def video(self):
        return probe(cfiv.find_parts(self.folder).video)

    @cached_property
    def truth(self):
        return cfiv.read_time_slot_folder(self.folder, self.video.clock)

    @cached_property
    def cast(self):
        return labelled_cast(toolkit(self.models), cfiv.face_files(self.folder / cfiv.FACES))

    @cached_property
    def references(self):
        return References.of(toolkit(self.models), self.cast)

    @cached_property
    def analysis(self):
        task = Task(self.video, {}, RunSettings(), toolkit(self.models), lambda *_: None, use_cache=True)
        return analyse(task, lambda _: None)


@cache
def clips(models="standard"):
    return [Clip(folder, models) for folder in sorted((SHARED / "clips").iterdir())]


def made(name, make):
    """A file or folder that is made once and kept with the benchmarks' data."""
    path = data_dir() / "inputs" / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        make(draft := path.with_name(f"draft-{path.name}"))
        draft.rename(path)
    return path


def _altered(clip, name, filters, picture_mode="RGB"):
    def make(folder):
        (folder / cfiv.FACES).mkdir(parents=True, exist_ok=True)
        ffmpeg(
            "-i", clip.video.path, "-vf", filters, "-preset", "veryfast", "-crf", 16, folder / f"{name}.mp4"
        )
        for path in (clip.folder / cfiv.FACES).iterdir():
            Image.open(path).convert(picture_mode).save(folder / cfiv.FACES / path.name)
        (folder / cfiv.TIME_SLOTS).symlink_to(clip.folder / cfiv.TIME_SLOTS)

    return Clip(made(f"{name}/{clip.folder.name}", make))


def in_black_and_white(clip):
    return _altered(clip, "grey", "hue=s=0", "L")


def with_dissolves(clip):
    """Averages 13 frames around each cut. The average lags by 6 frames, so the film is moved back by 6."""
    near_cuts = "+".join(f"between(n,{cut},{cut + 12})" for cut in np.loadtxt(clip.folder / "cuts.txt", int))
    blend = f"split[plain][mixed];[mixed]tmix=13[mixed];[plain][mixed]overlay=enable='{near_cuts}'"
    return _altered(
        clip, "dissolves", f"{blend},trim=start_frame=6,setpts=PTS-STARTPTS,tpad=stop=6:stop_mode=clone"
    )


def sample_film(models):
    return Clip(made("sample", render_sample), models)


def ratios(truth, predicted):
    """IoU, precision and recall. Predicting nothing is not imprecise."""
    score = metrics.score(
        truth, {who: [Slot(*slot[:2]) for slot in slots] for who, slots in predicted.items()}
    )
    return np.array([score.iou or 0, 1 if score.precision is None else score.precision, score.recall or 0])


def print_table(title, header, rows):
    """As Markdown."""
    print(f"\n## {title}\n")
    for row in chain([header, ["---"] * len(header)], rows):
        cells = (f"{cell:.3f}" if isinstance(cell, float | np.floating) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def print_per_clip(title, figures):
    rows = [[clip.folder.name, *row] for clip, row in zip(clips(), figures, strict=True)]
    print_table(title, ["Clip", "IoU", "Precision", "Recall"], [*rows, ["**mean**", *np.mean(figures, 0)]])
