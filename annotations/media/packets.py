"""Which frame each packet of a video stream holds, and when it shows, found without decoding."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import cast

import av
import numpy as np
from av.container import InputContainer
from av.format import Flags
from av.video.stream import VideoStream
from numpy.typing import NDArray

from annotations.timeline.clock import FrameClock

HIDDEN = -1

# Frames closer than this many seconds count as one, since no player could show both.
_SAME_INSTANT = 0.0005
# In a broadcast stream, a longer step in seconds is a splice and not a pause. FFmpeg's own figure.
_LONGEST_PAUSE = 10.0
_MOST_REORDERED_FRAMES = 16

_ROW = np.dtype(
    [
        ("pts", "f8"),
        ("dts", "f8"),
        ("duration", "f8"),
        ("position", "i8"),
        ("size", "i8"),
        ("key", "?"),
        ("discard", "?"),
    ]
)


@dataclass(frozen=True, eq=False)
class PacketTable:
    """A stream's packets, numbered in file order."""

    frames: NDArray[np.int64]
    """For each packet, the frame that belongs to it, or HIDDEN."""
    times: NDArray[np.float64]
    """For each packet, hidden or not, the seconds from frame 0 to its timestamp."""
    timed: bool
    """Whether packets hold their own frame. If not (AVI), it comes out of the decoder in their turn."""
    delay: int
    """For a stream that isn't timed, how many turns late the decoder is."""
    first_key: int
    """The packet at which decoding starts."""
    keys: NDArray[np.int64]
    """The later packets at which it can start."""
    key_rows: NDArray[np.void]
    """For each of those, the `dts` to seek to, and the `position` and `size` to know it by."""
    first_time: float
    """When frame 0 shows by the file's own timestamps, in seconds."""
    clock: FrameClock

    def key_before(self, frame: int) -> int | None:
        """Which of `keys` to decode from to reach that frame. None for the start of the stream."""
        # Where frames come out late, a keyframe's own number is known only roughly.
        margin = 0 if self.timed else _MOST_REORDERED_FRAMES
        earlier = np.flatnonzero(self.frames[self.keys] <= frame - margin)
        return int(earlier[-1]) if len(earlier) else None


def demux(stream: VideoStream) -> Iterator["av.Packet[VideoStream]"]:
    """The packets that hold something. AVI pads with empty ones, which would flush the decoder."""
    container = cast(InputContainer, stream.container)
    return (packet for packet in container.demux(stream) if packet.size)


def may_be_spliced(container: InputContainer) -> bool:
    """Whether the format lets timestamps start afresh, as broadcast and DVD streams do."""
    return Flags.ts_discont in Flags(container.format.flags)


def is_splice(step: float | NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether such a stream starts afresh where its timestamps move by `step` seconds."""
    return np.asarray((step < 0) | (step > _LONGEST_PAUSE))


def read_packets(
    container: InputContainer, stream: VideoStream, first_shown: int, first_turn: int
) -> PacketTable:
    """The decoder gave its first frame out of packet `first_shown`, on being fed packet `first_turn`."""
    rows = np.fromiter(
        (
            (p.pts, p.dts, p.duration, -1 if p.pos is None else p.pos, p.size, p.is_keyframe, p.is_discard)
            for p in demux(stream)
        ),
        _ROW,
    )
    tick = float(stream.time_base or 0)
    nominal_step = 1 / float(stream.guessed_rate or 25)
    # AVI stores no presentation times: those that FFmpeg reports for it are guesses.
    timed = container.format.name != "avi" and not np.isnan(rows["pts"]).any()
    stamps = (rows["pts"] if timed else rows["dts"]) * tick
    times = _fill_gaps(stamps, nominal_step)
    if may_be_spliced(container):
        times = _close_splices(times, rows["dts"] * tick, nominal_step)

    # Edit lists hide frames, and a recording may start with frames that can't be decoded.
    shown = np.flatnonzero(~rows["discard"] & (times >= times[first_shown]))
    shown = shown[np.argsort(times[shown], kind="stable")]
    is_new = np.diff(times[shown], prepend=-np.inf) >= _SAME_INSTANT
    frames = np.full(len(rows), HIDDEN)
    frames[shown] = np.cumsum(is_new) - 1
    starts = times[shown[is_new]] - times[first_shown]
    last_step = rows["duration"][shown[-1]] * tick
    if not last_step >= _SAME_INSTANT:
        last_step = starts[-1] - starts[-2] if len(starts) > 1 else nominal_step

    # Matroska has no decoding times, and is sought by presentation time.
    rows["dts"] = np.where(np.isnan(rows["dts"]), rows["pts"], rows["dts"])
    keys = np.flatnonzero(rows["key"] & (rows["position"] >= 0) & ~np.isnan(rows["dts"]) & (frames > 0))
    return PacketTable(
        frames=frames,
        times=times - times[first_shown],
        timed=bool(timed),
        delay=first_turn - first_shown,
        first_key=int(rows["key"].argmax()),
        keys=keys,
        key_rows=rows[keys],
        first_time=float(times[first_shown]),
        clock=FrameClock(np.append(starts, starts[-1] + last_step)),
    )


def _fill_gaps(times: NDArray[np.float64], step: float) -> NDArray[np.float64]:
    """Space the packets that have no timestamp evenly between those that have."""
    even = np.arange(len(times), dtype=np.float64) * step
    known = ~np.isnan(times)
    if not known.any():
        return even
    return np.where(known, times, even + np.interp(even, even[known], (times - even)[known]))


def _close_splices(times: NDArray[np.float64], dts: NDArray[np.float64], step: float) -> NDArray[np.float64]:
    """Make recordings that were joined end to end, each with its own clock, follow one another."""
    parts = np.split(times.copy(), np.flatnonzero(is_splice(np.diff(dts))) + 1)
    for previous, part in pairwise(parts):
        part += previous.max() + step - part.min()
    return np.concatenate(parts)
