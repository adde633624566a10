"""OpenTimelineIO: a track for each character, with their scenes end to end."""

from urllib.parse import quote

from opentimelineio import core, schema
from opentimelineio.opentime import RationalTime, TimeRange

from annotations.formats.document import Document
from annotations.formats.ticks import frame_rate, in_ticks


def write(document: Document) -> bytes:
    lanes, video = document.counted_lanes(), document.video
    rate = frame_rate(video.clock)

    def frames(start: int, end: int) -> TimeRange:
        return TimeRange(RationalTime(start, rate), RationalTime(end - start, rate))

    whole = frames(0, round(video.clock.duration * rate))
    media = schema.ExternalReference(quote(video.file_name), whole)
    title = f"{lanes[0].name} in {video.stem}" if len(lanes) == 1 else video.stem
    timeline = schema.Timeline(title, global_start_time=RationalTime(0, rate))
    for lane in lanes:
        scenes = in_ticks(lane.slots, video.clock, rate)
        clips = [schema.Clip(lane.name, media, frames(*scene)) for scene in scenes]
        timeline.tracks.append(schema.Track(lane.name, clips))
    return str(core.serialize_json_to_string(timeline, indent=1)).encode()
