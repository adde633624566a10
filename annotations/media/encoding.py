"""Writing an MP4. ffmpeg gets our frames and clock, never a file, so it can't count or time another way."""

import errno
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import IO, NamedTuple

import av
import ffmpeg
import imageio_ffmpeg
from av.stream import Stream
from av.video.reformatter import Colorspace

from annotations.errors import UserError
from annotations.media.container import file_url
from annotations.media.sound import RATE, Samples

TICKS = 90_000
# The encoder sets the pace, and pages and the player come before it.
_NICER_BY = 5
_MATRIX_NAMES = {Colorspace.ITU601: "smpte170m", Colorspace.ITU709: "bt709", Colorspace.BT2020: "bt2020nc"}


@dataclass(frozen=True)
class Encoding:
    """The sides are even, as H.264 in 4:2:0 needs. `quality` holds options for x264."""

    width: int
    height: int
    matrix: Colorspace
    has_sound: bool
    last_frame_seconds: float
    quality: Mapping[str, object]


class Moment(NamedTuple):
    """A frame as YUV 4:2:0, when it starts, and the sound that goes on from the last frame's."""

    seconds: float
    pixels: bytes
    sound: Samples


def ffmpeg_program() -> str:
    """The one on PATH, unless it is older than 5.1 or lacks x264, as some distributions' are."""
    program = shutil.which("ffmpeg")
    return program if program and _can_encode(program) else str(imageio_ffmpeg.get_ffmpeg_exe())


@cache
def _can_encode(program: str) -> bool:
    trial = ffmpeg.input("nullsrc=size=16x16", format="lavfi").output(
        "-", format="null", vframes=1, vcodec="libx264", fps_mode="passthrough"
    )
    command = trial.global_args("-nostdin").compile(cmd=program)
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def encode(moments: Iterable[Moment], encoding: Encoding, target: Path, name: str) -> None:
    """Whole, or not at all. `name` is what a message calls the source."""
    with (
        tempfile.TemporaryDirectory(dir=target.parent, prefix=".encoding-") as scratch,
        tempfile.TemporaryFile() as log,
    ):
        partial = Path(scratch) / "video.mp4"
        with subprocess.Popen(_command(encoding, partial), stdin=subprocess.PIPE, stderr=log) as encoder:
            assert encoder.stdin is not None
            try:
                os.setpriority(os.PRIO_PROCESS, encoder.pid, os.nice(0) + _NICER_BY)
                # If ffmpeg has quit, its log says why.
                with suppress(BrokenPipeError, av.error.PyAVCallbackError), encoder.stdin:
                    _send(moments, encoding, encoder.stdin)
            except BaseException:
                encoder.kill()
                raise
        log.seek(0)
        said = log.read().decode(errors="replace").strip()
        # Whatever its status: some versions end well although they could not finish the file.
        if (full := os.strerror(errno.ENOSPC)) in said:
            raise OSError(errno.ENOSPC, full, str(target))
        if encoder.returncode:
            reason = said.rpartition("\n")[2]
            raise UserError(f"{name} can't be converted: {reason or 'ffmpeg was stopped'}")
        partial.replace(target)


def _send(moments: Iterable[Moment], encoding: Encoding, pipe: IO[bytes]) -> None:
    with av.open(pipe, "w", format="nut", buffer_size=1 << 20) as output:
        picture = output.add_stream("rawvideo", time_base=Fraction(1, TICKS))
        picture.cctx.width, picture.cctx.height = encoding.width, encoding.height
        picture.cctx.pix_fmt = "yuv420p"
        sound = output.add_stream("pcm_s16le", RATE, layout="stereo") if encoding.has_sound else None
        samples_sent = 0
        for seconds, pixels, samples in moments:
            output.mux(_packet(picture, pixels, round(seconds * TICKS), TICKS))
            if sound and len(samples):
                output.mux(_packet(sound, samples.tobytes(), samples_sent, RATE))
                samples_sent += len(samples)


def _packet(stream: Stream, data: bytes, start: int, ticks_a_second: int) -> "av.Packet[Stream]":
    packet = av.Packet(data)
    packet.stream, packet.time_base, packet.is_keyframe = stream, Fraction(1, ticks_a_second), True
    packet.pts = packet.dts = start
    return packet


def _command(encoding: Encoding, target: Path) -> list[str]:
    source = ffmpeg.input("pipe:", format="nut")
    picture = source.video.filter(
        "setparams",
        range="tv",
        colorspace=_MATRIX_NAMES[encoding.matrix],
        color_primaries="bt709",
        color_trc="bt709",
    )
    streams = [picture, source.audio] if encoding.has_sound else [picture]
    output = ffmpeg.output(
        *streams,
        file_url(target),
        vcodec="libx264",
        bf=0,
        fps_mode="passthrough",
        video_track_timescale=TICKS,
        acodec="aac",
        aac_coder="fast",
        movflags="+faststart",
        **encoding.quality,
        **{
            "enc_time_base:v": f"1/{TICKS}",
            # MP4 takes each frame's length from the next one's start, but the last has to be told.
            "bsf:v": f"setts=duration={round(encoding.last_frame_seconds * TICKS)}",
        },
    )
    return list(output.global_args("-nostdin", "-loglevel", "error").compile(cmd=ffmpeg_program()))
