"""Going on with smaller batches when a GPU runs out of memory."""

import logging
import re
from collections.abc import Callable
from typing import TypeVar

from annotations.errors import UserError

logger = logging.getLogger(__name__)

T = TypeVar("T")

TOO_LITTLE = (
    "The GPU has too little free memory, even for the smallest batch. "
    "Stop other programs that use it, or run on another device."
)
_NO_ROOM = re.compile("CUDA error: out of memory|STATUS_ALLOC_FAILED")


class Batch:
    """How many pictures a network takes at once. It stays as small as it has had to become."""

    def __init__(self, size: int, least: int = 1) -> None:
        self.size, self._least = size, least

    def fit(self, attempt: Callable[[], T]) -> T:
        """Repeats `attempt`, which must go by `size`, until there is memory enough."""
        import torch

        while True:
            try:
                return attempt()
            except RuntimeError as error:
                # On a GPU that others have filled, CUDA or cuBLAS fails before PyTorch's allocator can.
                if not isinstance(error, torch.OutOfMemoryError) and not _NO_ROOM.search(str(error)):
                    raise
                if self.size <= self._least:
                    raise UserError(TOO_LITTLE) from None
            # Only here is the traceback gone, and the tensors that it held.
            torch.cuda.empty_cache()
            self.size = max(self.size // 2, self._least)
            logger.warning("The GPU ran out of memory. Going on with batches of %s.", self.size)
