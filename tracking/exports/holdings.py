"""Which videos an export holds anything of, so that it can follow them into the bin."""

from annotations.models import Video
from tracking.exports.models import Export


def note_holdings(export: Export) -> None:
    """Call it when the export is asked for, and again once it is written."""
    videos, asked = Video.objects.filter(project=export.project), export.job.arguments
    if export.kind == Export.Kind.DATASET:
        videos = videos.filter(pk__in=asked["videos"])
    elif export.kind == Export.Kind.DRAWN:
        videos = videos.filter(timelines=asked["timeline"])
    elif export.kind != Export.Kind.ARCHIVE:
        videos = videos.filter(pk__in={video for video, _, _ in asked["ranges"]})
    export.videos.add(*videos)
