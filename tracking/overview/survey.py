"""Every video of a project with its timelines, read in a fixed number of queries and no model objects."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from annotations.errors import UserError
from annotations.models import Job, Project, Timeline, Video
from tracking.engine.settings import RunSettings
from tracking.models import Run
from tracking.overview.digests import CORRECTION, KINDS, PREDICTION, TRUTH, refresh
from tracking.overview.models import ChosenBasis, Digest
from tracking.overview.setups import Setup


class Made(NamedTuple):
    """The run behind a prediction."""

    run: int
    setup: Setup
    whole_cast: bool
    default_method: bool


class Source(NamedTuple):
    """A timeline that figures can rest on. The fields are its own, and its digest's."""

    made: Made | None
    timeline: int
    kind: str
    from_prediction: bool
    subject: int | None
    maker: str
    status: str
    begun: bool
    finished: bool
    counted_seconds: float
    iou: float | None
    precision: float | None
    recall: float | None
    truth_origin: str

    @property
    def name(self) -> str:
        if self.made:
            return f"Run {self.made.run}: {self.made.setup.name}"
        if self.kind != TRUTH:
            return f"Correction {self.timeline}"
        return f"Ground truth{self.truth_source}{'' if self.finished else ', unfinished'}"

    @property
    def truth_source(self) -> str:
        """Words to follow "ground truth", where a model had a hand in it."""
        if self.maker == Timeline.MadeBy.MODEL:
            return " labelled by a model"
        if self.from_prediction:
            return " from a run"
        return " corrected from a model's" if self.maker == Timeline.MadeBy.CORRECTED else ""


@dataclass
class Entry:
    """One video. `sources` are newest first, and `job` is that of a run under way, or else the last."""

    id: int
    name: str
    duration: float | None
    state: str
    chosen: int | None
    sources: list[Source] = field(default_factory=list)
    job: dict[str, Any] | None = None

    @property
    def truth(self) -> Source | None:
        return next((each for each in reversed(self.sources) if each.kind == TRUTH), None)

    @property
    def runs(self) -> list[Source]:
        """Those that looked for the whole cast."""
        return [each for each in self.sources if each.made and each.made.whole_cast]

    @property
    def blind(self) -> bool:
        """This video's scores are kept from its annotator until they ask, or it is approved."""
        truth = self.truth
        return not (truth and (truth.from_prediction or truth.status == Timeline.Status.APPROVED))

    @property
    def ranked(self) -> list[Source]:
        """The best basis first. Ground truth under way goes before any run, which would spoil it."""
        truth = [self.truth] if self.truth and self.truth.begun else []
        copies = [each for each in self.sources if each.kind == CORRECTION and not each.subject]
        corrections = [each for each in copies if each.maker != Timeline.MadeBy.MODEL]
        by_people = truth + corrections if truth and truth[0].finished else corrections + truth
        # Running a baseline, to compare it, must not make every figure worse.
        return by_people + sorted(self.runs, key=lambda each: not (each.made and each.made.default_method))

    def basis(self, kind: str | None = None) -> Source | None:
        """The timeline that this video's figures rest on; with `kind`, the best of that kind."""
        candidates = [each for each in self.sources if each.timeline == self.chosen] + self.ranked
        return next((each for each in candidates if kind in (None, each.kind)), None)


def survey(project: Project) -> list[Entry]:
    refresh(video__project=project)
    videos = project.videos.values_list(
        "pk", "name", "duration", "chosen_basis__timeline", "job__state", "missing"
    )
    entries = {
        pk: Entry(pk, name, duration, Video.state_of(job, missing), chosen)
        for pk, name, duration, chosen, job, missing in videos
    }
    made = _read_runs(project, entries)
    digests = Digest.objects.filter(timeline__video__project=project).order_by("-timeline_id")
    own = [f"timeline__{name}" for name in Source._fields[2:7]]
    for video, *values in digests.values_list("timeline__video", "timeline", *own, *Source._fields[7:]):
        source = Source(made.get(values[0]), *values)
        # A run or a video may have come since those were read.
        if video in entries and (source.made or source.kind != PREDICTION):
            entries[video].sources.append(source)
    return list(entries.values())


def _read_runs(project: Project, entries: dict[int, Entry]) -> dict[int, Made]:
    made = {}
    runs = Run.objects.filter(video__project=project).order_by("pk")
    # As text, which most runs share, and so need not be parsed for each.
    setup = ("method", Cast("options", TextField()), Cast("models_used", TextField()))
    for pk, video, timeline, query, job, state, error, *texts in runs.values_list(
        "pk", "video", "timeline", "query", "job", "job__state", "job__error", *setup
    ):
        if timeline:
            made[timeline] = Made(pk, _setup(*texts), not query, texts[0] == RunSettings.method)
        if (entry := entries.get(video)) and not (entry.job and entry.job["state"] in Job.UNFINISHED):
            entry.job = {"id": job, "state": state, "error": error}
    return made


@lru_cache(maxsize=1024)
def _setup(method: str, options: str, models: str) -> Setup:
    return Setup.of(Run(method=method, options=json.loads(options)).settings, json.loads(models))


def choose_basis(video: Video, timeline: Timeline | None) -> None:
    """None goes back to the default."""
    if not timeline:
        ChosenBasis.objects.filter(video=video).delete()
    elif timeline.video_id != video.pk:
        raise UserError(f"That timeline does not belong to {video.name}.")
    elif timeline.kind not in KINDS:
        raise UserError("Figures can rest only on the ground truth, a correction or a run.")
    else:
        ChosenBasis.objects.update_or_create(video=video, defaults={"timeline": timeline})
