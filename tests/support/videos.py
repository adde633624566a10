"""Tiny videos whose frames say which frame they are."""

import subprocess

import av
import numpy as np

from annotations.media.encoding import ffmpeg_program

WIDTH, HEIGHT = 160, 96
BITS = 10
H264 = ("-c:v", "libx264", "-preset", "veryfast", "-pix_fmt", "yuv420p", "-g", "12")


def ffmpeg(*arguments, stdin=b""):
    command = [ffmpeg_program(), "-loglevel", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def numbered_frame(number):
    """The number in binary across the top half, lowest bit first. Below, red left and blue right."""
    picture = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    bits = [235 if number >> bit & 1 else 20 for bit in range(BITS)]
    picture[: HEIGHT // 2] = np.repeat(bits, WIDTH // BITS)[None, :, None]
    picture[HEIGHT // 2 :, : WIDTH // 2] = (200, 40, 40)
    picture[HEIGHT // 2 :, WIDTH // 2 :] = (40, 40, 200)
    return picture


def frame_number(rgb):
    """The number that an upright frame of any size shows."""
    height, width, _ = rgb.shape
    return sum(int(rgb[height // 4, int((bit + 0.5) * width / BITS), 1] > 110) << bit for bit in range(BITS))


def encode(path, pictures, *options, rate=25, sound_seconds=None):
    """`options` are ffmpeg's for the output; H.264 with B-frames unless they name a codec."""
    height, width, _ = pictures[0].shape
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{width}x{height}", "-r", rate, "-i", "-"]
    sound = ["-f", "lavfi", "-i", f"sine=duration={sound_seconds}"] if sound_seconds else []
    codec = () if "-c:v" in options else H264
    frames = b"".join(picture.tobytes() for picture in pictures)
    ffmpeg(*source, *sound, *codec, "-fps_mode", "passthrough", *options, f"file:{path}", stdin=frames)
    return path


def numbered_video(path, *options, frames=50, rate=25, sound_seconds=None):
    """A video in the container that `path` ends in, whose frame `n` shows the number `n`."""
    pictures = [numbered_frame(number) for number in range(frames)]
    return encode(path, pictures, *options, rate=rate, sound_seconds=sound_seconds)


def flag_as_turned(source, target, degrees, mirrored=False):
    """Copies a video, with the flag by which a phone says how to show it."""
    with av.open(source) as plain, av.open(target, "w") as out:
        stream = out.add_stream_from_template(plain.streams.video[0])
        stream.set_display_rotation(degrees, hflip=mirrored)
        for packet in plain.demux(video=0):
            if packet.size:
                packet.stream = stream
                out.mux(packet)
