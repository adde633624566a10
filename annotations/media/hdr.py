"""Tone mapping from HDR (BT.2100, PQ or HLG) to the ordinary pictures that models and screens expect."""

from functools import lru_cache

import numpy as np
from av.video.reformatter import ColorTrc
from numpy.typing import NDArray
from PIL import Image
from PIL.ImageFilter import Color3DLUT

_GRID = 33
# Diffuse white in nits, by ITU-R BT.2408.
_WHITE = 203.0
# Light below this share of diffuse white is kept as it is, and the rest is squeezed in above it.
_KNEE = 0.5
_BT2020_LUMA = np.array([0.2627, 0.6780, 0.0593])
_BT2020_TO_BT709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
)


def tone_map(rgba: NDArray[np.uint8], transfer: ColorTrc) -> NDArray[np.uint8]:
    """From BT.2020 in that transfer curve to BT.709. Both are height x width x RGBA, with no use for A."""
    colours: NDArray[np.uint32] = _every_colour(transfer).take(rgba.view("<u4") & 0xFFFFFF, mode="wrap")
    return colours.view(np.uint8)


@lru_cache(maxsize=1)
def _every_colour(transfer: ColorTrc) -> NDArray[np.uint32]:
    """64 MB, but looking a pixel up is several times quicker than working it out."""
    table, grid = np.arange(2**24, dtype="<u4").reshape(256, -1), _grid(transfer)
    for colours in table:
        mapped = Image.frombytes("RGBA", (256, 256), colours.tobytes()).filter(grid)
        colours[:] = np.frombuffer(mapped.tobytes(), "<u4")
    return table.ravel()


def _grid(transfer: ColorTrc) -> Color3DLUT:
    steps = np.linspace(0, 1, _GRID)
    blue, green, red = np.meshgrid(steps, steps, steps, indexing="ij")
    signal = np.stack([red, green, blue], axis=-1)
    nits = _pq_nits(signal) if transfer == ColorTrc.SMPTE2084 else _hlg_nits(signal)
    light = np.maximum(nits / _WHITE @ _BT2020_TO_BT709.T, 0)
    # All three channels are scaled alike, which keeps the hue.
    peak = np.maximum(light.max(axis=-1, keepdims=True), _KNEE)
    over = (peak - _KNEE) / (1 - _KNEE)
    light *= (_KNEE + (1 - _KNEE) * over / (1 + over)) / peak
    return Color3DLUT(_GRID, (light ** (1 / 2.4)).astype(np.float32))


def _pq_nits(signal: NDArray[np.float64]) -> NDArray[np.float64]:
    root = signal ** (1 / 78.84375)
    return 10000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)


def _hlg_nits(signal: NDArray[np.float64]) -> NDArray[np.float64]:
    """On the reference display of 1,000 nits."""
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    scene = np.where(signal <= 0.5, signal**2 / 3, bright)
    luma = (scene @ _BT2020_LUMA)[..., None]
    return np.asarray(1000 * scene * luma**0.2)
