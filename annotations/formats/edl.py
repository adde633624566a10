"""CMX 3600: the scenes of one character after another, end to end.

OpenTimelineIO's adapter doesn't mark a list as drop-frame, and takes quadratic time.
"""

from opentimelineio.opentime import RationalTime, to_timecode

from annotations.formats.document import Document, one_line
from annotations.formats.ticks import frame_rate, in_ticks
from annotations.formats.times import drops_frames, frames_a_second


def write(document: Document) -> bytes:
    lanes, video = document.counted_lanes(), document.video
    rate = frame_rate(video.clock)
    title = f"{lanes[0].name} in {video.stem}" if len(lanes) == 1 else video.stem
    blocks = [f"TITLE: {one_line(title)}\nFCM: {'' if drops_frames(rate) else 'NON-'}DROP FRAME"]
    position = 0
    for lane in lanes:
        comments = f"* FROM CLIP NAME: {video.file_name}\n* COMMENT: {one_line(lane.name)}"
        for start, end in in_ticks(lane.slots, video.clock, rate):
            times = " ".join(_timecode(each, rate) for each in (start, end, position, position + end - start))
            blocks.append(f"{len(blocks):03}  AX       V     C        {times}\n{comments}")
            position += end - start
    return ("\n\n".join(blocks) + "\n").encode()


def _timecode(frame: int, rate: float) -> str:
    if drops_frames(rate):
        return str(to_timecode(RationalTime(frame, rate), rate, True))
    # The library knows only broadcast rates.
    seconds, frames = divmod(frame, frames_a_second(rate))
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frames:02}"
