"""A video's sound, laid on the frame clock."""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import groupby

import av
import numpy as np
from av.audio.frame import AudioFrame
from av.container import InputContainer
from numpy.typing import NDArray

from annotations.media.container import keep_to_stream, open_container
from annotations.media.packets import is_splice, may_be_spliced
from annotations.media.probe import VideoFile

RATE = 48_000

# Timestamps are rounded, so sound that is off by fewer samples than this is taken to follow on.
_JITTER = RATE // 50

Samples = NDArray[np.int16]


def read_sound(video: VideoFile) -> Generator[Samples, None, None]:
    """Blocks of samples x 2 channels that last exactly as long as the picture, with silence in gaps."""
    total, done = round(video.clock.duration * RATE), 0
    with closing(_placed(video)) as blocks:
        for start, samples in blocks:
            if abs(start - done) < _JITTER:
                start = done
            yield from _silence(done, min(start, total))
            done = max(done, start)
            if done >= total:
                return
            kept = samples[done - start : total - start]
            if len(kept):
                yield kept
                done += len(kept)
    yield from _silence(done, total)


class SoundReader:
    """Stretches of videos' sound. It never seeks, which isn't exact, so it is quickest in playing order."""

    def __init__(self) -> None:
        self._video: VideoFile | None = None
        self._blocks: Generator[Samples, None, None] | None = None
        self._block, self._block_start = np.zeros((0, 2), np.int16), 0

    def read(self, video: VideoFile, start: int, count: int) -> Samples:
        """Silence where the video has no sound."""
        samples = np.zeros((count, 2), np.int16)
        if not video.has_audio:
            return samples
        if self._blocks is None or video is not self._video or start < self._block_start:
            self.close()
            self._video, self._blocks = video, read_sound(video)
            self._block, self._block_start = samples[:0], 0
        while True:
            offset = self._block_start - start
            part = self._block[max(-offset, 0) : count - offset]
            samples[max(offset, 0) :][: len(part)] = part
            if offset + len(self._block) >= count or (following := next(self._blocks, None)) is None:
                return samples
            self._block, self._block_start = following, self._block_start + len(self._block)

    def close(self) -> None:
        if self._blocks:
            self._blocks.close()


def _silence(start: int, stop: int) -> Iterator[Samples]:
    for first in range(start, stop, RATE):
        yield np.zeros((min(RATE, stop - first), 2), np.int16)


def _placed(video: VideoFile) -> Generator[tuple[int, Samples], None, None]:
    """Blocks, each with the number that its timestamp gives its first sample."""
    with open_container(video.path, video.name) as container:
        spliced, origin = may_be_spliced(container), video.packets.first_time
        previous: float | None = None
        end = 0
        # A broadcast changes between stereo and surround at programme breaks.
        runs = groupby(_decoded(container, video), lambda f: (f.format.name, f.layout.name, f.sample_rate))
        for _, run in runs:
            resampler = av.AudioResampler("s16", "stereo", RATE)
            for frame in run:
                start = end
                if frame.time is not None:
                    if spliced and previous is not None and is_splice(frame.time - previous):
                        origin = frame.time - end / RATE
                    start, previous = round((frame.time - origin) * RATE), frame.time
                for block in resampler.resample(frame):
                    end = start + block.samples
                    yield start, np.asarray(block.to_ndarray(), np.int16).reshape(-1, 2)
                    start = end


def _decoded(container: InputContainer, video: VideoFile) -> Iterator[AudioFrame]:
    [stream] = (stream for stream in container.streams.audio if stream.index == video.sound_index)
    keep_to_stream(container, stream.index)
    for packet in container.demux(stream):
        # Damaged sound is no reason to refuse the picture.
        with suppress(av.FFmpegError):
            yield from packet.decode()
