"""How long each character is on screen, and with whom. NaN, or None, is unknown: never absent."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracking.overview.scope import Scope


@dataclass(frozen=True, eq=False)
class ScreenTime:
    """Characters come longest on screen first. `seconds` has a row for each video of the scope."""

    characters: list[dict[str, Any]]
    seconds: NDArray[np.float64]
    together: NDArray[np.float64]


def screen_time(scope: Scope) -> ScreenTime:
    digests = list(scope.read("characters", "sought", "shared"))
    cast: list[dict[str, Any]] = list(map(dict, scope.project.characters.values("id", "name", "colour")))
    column = {character["id"]: index for index, character in enumerate(cast)}
    seconds, together = np.zeros((len(digests), len(cast))), np.zeros((len(cast), len(cast)))
    counted = np.zeros_like(seconds)
    for row, (_, source, (characters, sought, shared)) in enumerate(digests):
        columns = np.array([column[pk] for pk in characters], int)
        pairs = np.frombuffer(shared, "<f8").reshape(len(columns), len(columns))
        seconds[row, columns] = pairs.diagonal()
        together[columns[:, None], columns] += pairs
        vouched = slice(None) if sought is None else [column[pk] for pk in sought if pk in column]
        counted[row, vouched] = source.counted_seconds

    vouches = (counted > 0).astype(float)
    together[(vouches.T @ vouches == 0) & (together == 0)] = np.nan
    with np.errstate(invalid="ignore"):
        shares = (seconds * vouches).sum(0) / counted.sum(0)
    figures = zip(listed(together.diagonal()), listed(shares, 6), (seconds > 0).sum(0).tolist(), strict=True)
    for character, (total, share, videos) in zip(cast, figures, strict=True):
        character.update(seconds=total, share=share, videos=videos)
    order = np.argsort(-together.diagonal(), kind="stable")
    seconds[(vouches == 0) & (seconds == 0)] = np.nan
    return ScreenTime([cast[index] for index in order], seconds[:, order], together[np.ix_(order, order)])


def listed(values: NDArray[np.float64], decimals: int = 3) -> list[Any]:
    """As nested lists, with None for NaN."""
    cells = values.round(decimals).astype(object)
    cells[np.isnan(values)] = None
    return list(cells.tolist())
