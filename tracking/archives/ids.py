"""The ids of an archive's rows, and those that the rows get here."""

from collections import defaultdict

from django.db.models import Model

# Past any real id, yet exact in JavaScript.
_FIRST_GONE = 2**50


class Ids:
    """The only way from a number in an archive to a row, so no archive can name another project's."""

    def __init__(self) -> None:
        self.of: dict[type[Model], dict[int, int]] = defaultdict(dict)
        self._gone: dict[tuple[type[Model], int], int] = {}

    def perhaps_gone(self, model: type[Model], old: int) -> int:
        """History and runs also name rows that were deleted. Those get ids that no row will ever have."""
        return self.of[model].get(old) or self._gone.setdefault((model, old), _FIRST_GONE + len(self._gone))
