"""Which of a video's timelines goes into a dataset, and who made it."""

from typing import NamedTuple

from django.db import models
from django.db.models import Exists, OuterRef

from annotations.models import Edit, Project, Stretch, Timeline, TimelineSlot, Video
from tracking.imports.models import ImportedFile

MadeBy = Timeline.MadeBy


class Labels(models.TextChoices):
    """Each takes in the ones before it: a video gives the first of them that it has."""

    TRUTH = "truth", "Ground truth"
    CORRECTIONS = "corrections", "Ground truth or correction"
    PREDICTIONS = "predictions", "Ground truth, correction or prediction"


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
    # One that looked for a single character says nothing of the others.
    timelines = Timeline.objects.filter(video__project=project, kind__in=kinds, subject=None).annotate(
        marked=Exists(TimelineSlot.objects.filter(timeline=OuterRef("pk")))
        | Exists(Stretch.objects.filter(timeline=OuterRef("pk"), state=Stretch.State.DONE)),
        imported=Exists(edits.filter(label__startswith="Import")),
        sighted=Exists(edits.filter(blind=False)),
    )
    for each in sorted(timelines, key=lambda each: (-kinds.index(Timeline.Kind(each.kind)), each.pk)):
        if each.video_id in videos and (each.marked or each.kind != Timeline.Kind.TRUTH):
            each.video = videos[each.video_id]
            found[each.video_id] = Labelling(each.video, each, *_maker(each, each.imported, each.sighted))
    return dict(sorted(found.items()))


def _maker(timeline: Timeline, imported: bool, sighted: bool) -> tuple[MadeBy, str]:
    if timeline.kind == Timeline.Kind.TRUTH and timeline.video.stated_maker == MadeBy.MODEL:
        if timeline.version == 1:
            return _as_imported(timeline.video)
        return MadeBy.CORRECTED, "Imported as a model's, and edited since."
    if timeline.made_by != MadeBy.PERSON:
        return timeline.made_by, timeline.provenance
    if imported:
        return _as_imported(timeline.video)
    return MadeBy.PERSON, "Edited with a prediction in sight." if sighted else ""


def _as_imported(video: Video) -> tuple[MadeBy, str]:
    if video.stated_maker in MadeBy.values:
        return MadeBy(video.stated_maker), "As its imported files state."
    return MadeBy.PERSON, "Imported as ground truth, from files that name no maker."
