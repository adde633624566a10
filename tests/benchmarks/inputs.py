"""Long and large videos that nothing was tuned to, made from the clips and kept."""

import math
import random
import tempfile
from pathlib import Path

from annotations.media.probe import probe
from tests.benchmarks.clips import clips, made
from tests.support.videos import ffmpeg, flag_as_turned

FILM_SECONDS = 7200
FULL_HD = "fps=24,scale=1920:1080:force_original_aspect_ratio=decrease,pad=1920:1080:-1:-1,setsar=1"
LOOKS = {"plain": "null", "mirrored": "hflip,crop=iw*0.85:ih*0.85,eq=gamma=1.2:saturation=0.8"}
# With B-frames, CABAC and a keyframe up to ten seconds apart, as films are usually encoded.
H264 = ("-c:v", "libx264", "-preset", "superfast", "-crf", 23, "-pix_fmt", "yuv420p")
HEVC = ("-c:v", "libx265", "-preset", "ultrafast", "-tag:v", "hvc1", "-x265-params", "log-level=error")


def _reel(clip, look):
    filters = f"{LOOKS[look]},{FULL_HD}"
    return made(
        f"reels/{clip.folder.name}-{look}.mp4",
        lambda path: ffmpeg("-i", clip.video.path, "-an", "-vf", filters, *H264, path),
    )


def _sound():
    noise = "anoisesrc=duration=60:color=pink:amplitude=0.05:sample_rate=48000"
    return made("sound.m4a", lambda path: ffmpeg("-f", "lavfi", "-i", noise, "-ac", 2, path))


def _join(parts, seconds, path):
    """Copies the parts end to end, under a sound track."""
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder) / "parts.txt"
        listing.write_text("".join(f"file '{part}'\n" for part in parts))
        picture = ("-f", "concat", "-safe", 0, "-i", listing)
        ffmpeg(*picture, "-stream_loop", -1, "-i", _sound(), "-t", seconds, "-c", "copy", path)


def _opening():
    """Reels that last over five minutes."""
    return [_reel(clip, "mirrored") for clip in reversed(clips()[-4:])]


def film():
    """Two hours of 1080p: every clip in both looks, shuffled anew each time round."""

    def make(path):
        reels, order = [_reel(clip, look) for clip in clips() for look in LOOKS], random.Random(0)
        rounds = math.ceil(FILM_SECONDS / sum(probe(reel).clock.duration for reel in reels))
        _join([reel for _ in range(rounds) for reel in order.sample(reels, len(reels))], FILM_SECONDS, path)

    return made("film.mp4", make)


def tenth_of_the_film():
    return made("tenth.mp4", lambda path: ffmpeg("-i", film(), "-t", FILM_SECONDS / 10, "-c", "copy", path))


def five_minutes_1080():
    return made("five-1080.mp4", lambda path: _join(_opening(), 300, path))


def five_minutes_720():
    smaller = ("-vf", "scale=1280:720", *H264, "-c:a", "copy")
    return made("five-720.mp4", lambda path: ffmpeg("-i", five_minutes_1080(), *smaller, path))


def one_minute():
    return made("minute.mp4", lambda path: ffmpeg("-i", five_minutes_720(), "-t", 60, "-c", "copy", path))


def five_minutes_hevc():
    """No browser is sure to play it. One minute, five times over."""
    minute = made("minute-hevc.mp4", lambda path: ffmpeg("-i", _opening()[1], "-t", 60, *HEVC, path))
    return made("five-hevc.mp4", lambda path: _join([minute] * 5, 300, path))


def phone_clip():
    """Thirty seconds as an upright phone films them: 4K on its side, 10-bit HLG, 30 Mbit/s, uneven frames."""
    upright = "crop=ih*9/16:ih,fps=30,select='mod(n,47)',transpose=cclock,scale=3840:2160,setsar=1"
    colours = ("-color_primaries", "bt2020", "-color_trc", "arib-std-b67", "-colorspace", "bt2020nc")
    grainy = ("-vf", f"{upright},noise=alls=6:allf=t", "-b:v", "30M")
    options = (*grainy, "-fps_mode", "vfr", "-pix_fmt", "yuv420p10le", *colours, *HEVC)
    source = next(clip for clip in clips() if clip.source == "sitcom").video.path
    part = made("phone-part.mp4", lambda path: ffmpeg("-t", 10, "-i", source, "-an", *options, path))
    turned = made("phone-turned.mp4", lambda path: flag_as_turned(part, path, -90))
    return made("phone.mov", lambda path: _join([turned] * 3, 30, path))
