"""OpenCV, with a message that names the system libraries which slim servers lack."""

from annotations.errors import UserError

try:
    import cv2
except ImportError as error:
    raise UserError(
        f"OpenCV can't start ({error}). "
        "Install its system libraries: libgl1 and libglib2.0-0 on Debian or Ubuntu."
    ) from error

cv2.setNumThreads(1)  # callers bring a thread for each core

__all__ = ["cv2"]
