"""Still pictures, as cameras and editors save them."""

import warnings
from pathlib import Path, PurePath
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from annotations.errors import UserError

MAX_MEGAPIXELS = 210
KEPT_SIDE = 2048

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "GIF", "TIFF")
_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
)

register_heif_opener()
# Pillow would warn of, or refuse, what a 200-megapixel phone takes. The limit is checked below.
Image.MAX_IMAGE_PIXELS = MAX_MEGAPIXELS * 1_000_000


def is_picture_name(name: str) -> bool:
    """False for hidden files, such as the `._` twins that macOS leaves."""
    path = PurePath(name)
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")


def read_picture(source: Path | BinaryIO, name: str) -> NDArray[np.uint8]:
    """Height x width x RGB, upright, on white where it was transparent, at most KEPT_SIDE a side."""
    too_large = UserError(f"{name} is over the limit of {MAX_MEGAPIXELS} megapixels.")
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(source, formats=_FORMATS) as image,
        ):
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            return np.array(_plain(image))
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise UserError(f"{name} is not a picture in a known format such as JPEG, PNG or HEIC.") from error
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise UserError(f"{name} can't be read: {error.strerror}.") from error
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError) as error:
        raise UserError(f"{name} is damaged or truncated. Save the picture again.") from error


def write_jpeg(rgb: NDArray[np.uint8], path: Path) -> None:
    Image.fromarray(rgb).save(path, "JPEG", quality=90)


def _plain(image: Image.Image) -> Image.Image:
    # Lets a large JPEG be decoded at a fraction of its size.
    image.draft(None, (KEPT_SIDE, KEPT_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Pillow clips 16-bit grey where it should scale it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS)
    if image.mode == "RGBA":
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    return image
