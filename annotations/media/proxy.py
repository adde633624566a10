"""The copy of a video that the browser plays: H.264, upright, one frame for each of the source's."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import IO

import av
import ffmpeg
import imageio_ffmpeg
from av.stream import Stream
from av.video.reformatter import Colorspace

from annotations.errors import UserError
from annotations.media.container import file_url
from annotations.media.decode import decode
from annotations.media.probe import VideoFile
from annotations.media.sound import RATE, read_sound

LONGEST_SIDE = 1280

_KEYFRAME_SECONDS = 0.5
_TICKS = 90_000
_MATRIX_NAMES = {Colorspace.ITU601: "smpte170m", Colorspace.ITU709: "bt709", Colorspace.BT2020: "bt2020nc"}


def ffmpeg_program() -> str:
    """The one on PATH, unless it is older than 5.1 or lacks x264, as some distributions' are."""
    program = shutil.which("ffmpeg")
    return program if program and _can_make_proxies(program) else str(imageio_ffmpeg.get_ffmpeg_exe())


@cache
def _can_make_proxies(program: str) -> bool:
    trial = ffmpeg.input("nullsrc=size=16x16", format="lavfi").output(
        "-", format="null", vframes=1, vcodec="libx264", fps_mode="passthrough"
    )
    command = trial.global_args("-nostdin").compile(cmd=program)
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def make_proxy(video: VideoFile, target: Path, progress: Callable[[float], None]) -> None:
    """Write an MP4 to `target`. `progress` gets the share done, and may raise to cancel."""
    with (
        tempfile.TemporaryDirectory(dir=target.parent, prefix=".proxy-") as scratch,
        tempfile.TemporaryFile() as log,
    ):
        partial = Path(scratch) / "proxy.mp4"
        with subprocess.Popen(_command(video, partial), stdin=subprocess.PIPE, stderr=log) as encoder:
            assert encoder.stdin is not None
            try:
                # If ffmpeg has quit, its log says why.
                with suppress(BrokenPipeError), encoder.stdin:
                    _send(video, encoder.stdin, progress)
            except BaseException:
                encoder.kill()
                raise
        if encoder.returncode:
            log.seek(0)
            reason = log.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise UserError(f"{video.name} can't be converted for playback: {reason or 'ffmpeg was stopped'}")
        partial.replace(target)


def _send(video: VideoFile, pipe: IO[bytes], progress: Callable[[float], None]) -> None:
    """ffmpeg gets our frames and our clock, never the file, so it can't count or time them another way."""
    clock = video.clock
    # H.264 in 4:2:0 needs even sides.
    width, height = (side + side % 2 for side in video.look.size(LONGEST_SIDE))
    with (
        av.open(pipe, "w", format="nut", buffer_size=1 << 20) as output,
        closing(decode(video)) as frames,
        closing(read_sound(video)) as blocks,
    ):
        picture = output.add_stream("rawvideo", time_base=Fraction(1, _TICKS))
        picture.width, picture.height, picture.pix_fmt = width, height, "yuv420p"
        sound = output.add_stream("pcm_s16le", RATE, layout="stereo") if video.has_audio else None
        samples_sent = 0
        for frame in frames:
            start = round(clock.time_of(frame.index) * _TICKS)
            output.mux(_packet(picture, frame.yuv420(width, height), start, _TICKS))
            while sound and samples_sent < round(clock.time_of(frame.index + 1) * RATE):
                samples = next(blocks)
                output.mux(_packet(sound, samples.tobytes(), samples_sent, RATE))
                samples_sent += len(samples)
            progress((frame.index + 1) / clock.frames)


def _packet(stream: Stream, data: bytes, start: int, ticks_a_second: int) -> "av.Packet[Stream]":
    packet = av.Packet(data)
    packet.stream, packet.time_base, packet.is_keyframe = stream, Fraction(1, ticks_a_second), True
    packet.pts = packet.dts = start
    return packet


def _command(video: VideoFile, target: Path) -> list[str]:
    clock = video.clock
    source = ffmpeg.input("pipe:", format="nut")
    picture = source.video.filter(
        "setparams",
        range="tv",
        colorspace=_MATRIX_NAMES[video.look.matrix],
        color_primaries="bt709",
        color_trc="bt709",
    )
    streams = [picture, source.audio] if video.has_audio else [picture]
    last_frame_ticks = round((clock.duration - clock.time_of(clock.frames - 1)) * _TICKS)
    output = ffmpeg.output(
        *streams,
        file_url(target),
        vcodec="libx264",
        preset="superfast",
        crf=24,
        bf=0,
        force_key_frames=f"expr:isnan(prev_forced_t)+gte(t,prev_forced_t+{_KEYFRAME_SECONDS})",
        fps_mode="passthrough",
        video_track_timescale=_TICKS,
        acodec="aac",
        aac_coder="fast",
        movflags="+faststart",
        **{
            "enc_time_base:v": f"1/{_TICKS}",
            # MP4 takes each frame's length from the next one's start, but the last has to be told.
            "bsf:v": f"setts=duration={last_frame_ticks}",
        },
    )
    return list(output.global_args("-nostdin", "-loglevel", "error").compile(cmd=ffmpeg_program()))
