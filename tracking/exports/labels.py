"""Which of a video's timelines goes into a dataset, and who made it."""

from typing import NamedTuple

from django.db import models
from django.db.models import Exists, OuterRef, Q

from annotations.models import Edit, Project, Stretch, Timeline, Video
from tracking.imports.models import ImportedFile
from tracking.models import Run

MadeBy = Timeline.MadeBy


class Labels(models.TextChoices):
    """Each takes in the ones before it: a video gives the first of them that it has."""

    TRUTH = "truth", "Ground truth"
    CORRECTIONS = "corrections", "Ground truth or correction"
    PREDICTIONS = "predictions", "Ground truth, correction or prediction"


_AS_STATED = "As stated on import."
_KINDS = (Timeline.Kind.TRUTH, Timeline.Kind.CORRECTION, Timeline.Kind.PREDICTION)


class Labelling(NamedTuple):
    video: Video
    timeline: Timeline | None
    """None for imported times that still wait for their video."""
    made_by: MadeBy
    remark: str
    """How that is known."""


def labellings(project: Project, labels: str) -> dict[int, Labelling]:
    """By id, the videos that have such labels. Of several timelines of a kind, the latest counts."""
    videos = project.videos.select_related("job").in_bulk()
    waiting = ImportedFile.objects.filter(video__project=project, role=ImportedFile.Role.TABLE)
    found = {
        pk: Labelling(videos[pk], None, *_as_imported(videos[pk]))
        for pk in set(waiting.values_list("video", flat=True)) & videos.keys()
    }
    kinds = _KINDS[: Labels.values.index(labels) + 1]
    edits = Edit.objects.filter(timeline=OuterRef("pk"))
    done = Stretch.objects.filter(timeline=OuterRef("pk"), state=Stretch.State.DONE)
    # One that looked for a single character says nothing of the others, even once that one is deleted.
    of_one = Run.objects.filter(
        Q(timeline=OuterRef("pk")) | Q(timeline=OuterRef("source")), query__isnull=False
    )
    timelines = (
        Timeline.objects.filter(~Exists(of_one), video__project=project, kind__in=kinds, subject=None)
        .exclude(~Exists(done), kind=Timeline.Kind.TRUTH)
        .exclude(kind=Timeline.Kind.CORRECTION, maker=MadeBy.MODEL)
        .annotate(
            imported=Exists(edits.filter(label__startswith="Import")),
            sighted=Exists(edits.filter(blind=False)),
        )
    )
    for each in sorted(timelines, key=lambda each: (-kinds.index(Timeline.Kind(each.kind)), each.pk)):
        if each.video_id in videos:
            each.video = videos[each.video_id]
            remark = each.provenance or _remark(each, each.imported, each.sighted)
            found[each.video_id] = Labelling(each.video, each, each.made_by, remark)
    return dict(sorted(found.items()))


def _remark(timeline: Timeline, imported: bool, sighted: bool) -> str:
    stated, remarks = timeline.video.stated_maker, []
    if imported and timeline.made_by in {stated, MadeBy.PERSON} - {MadeBy.UNSTATED}:
        remarks.append(_AS_STATED)
    elif imported and stated == MadeBy.MODEL:
        remarks.append("Imported as a model's, and edited since.")
    if sighted and not timeline.owes_to_a_run:
        remarks.append("Edited with a prediction in sight.")
    return " ".join(remarks)


def _as_imported(video: Video) -> tuple[MadeBy, str]:
    made_by = MadeBy(video.stated_maker) if video.stated_maker in MadeBy.values else MadeBy.UNSTATED
    return made_by, "" if made_by == MadeBy.UNSTATED else _AS_STATED
