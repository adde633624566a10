"""Tiny videos that cut between cameras."""

import numpy as np

from tests.support.videos import HEIGHT, WIDTH, encode


def dialogue_video(path, cameras, frames_each):
    """A shot for each letter of `cameras`. Each camera sees its own blocks of colour, which drift."""

    def picture(camera, frame):
        blocks = np.random.default_rng(ord(camera)).integers(0, 256, (3, 5, 3), np.uint8)
        return np.roll(blocks.repeat(HEIGHT // 3, 0).repeat(WIDTH // 5, 1), frame // 5, axis=1)

    return encode(path, [picture(camera, frame) for camera in cameras for frame in range(frames_each)])
