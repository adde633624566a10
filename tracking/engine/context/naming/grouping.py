"""Joining tracks into people, surest first. A group that joins no character's faces may be a stranger."""

from typing import NamedTuple

import numpy as np

from tracking.engine.context.naming.weights import Weights
from tracking.engine.context.naming.window import Window
from tracking.engine.types import Floats, Ints

NEVER = -1e3
HALF_TRUSTED = 0.4  # the summed face weight at which a group's faces are half believed
FIRST_SIGHT = 1.0  # further log-odds asked of a character's first track in a window, where they may be absent


class Comparison(NamedTuple):
    """Some groups against every group."""

    likeness: Floats
    faces: Floats
    clash: Floats


class Groups:
    """Each group goes by one of its nodes, its head. Sums over pairs of members are kept up to date."""

    def __init__(self, window: Window, likeness: Floats, weights: Weights) -> None:
        self.window, self.likeness, self._weights = window, likeness, weights
        self.head_of: Ints = np.arange(len(likeness))
        self._sizes = window.sizes.copy()
        self._face_weights = window.qualities**3.5 * window.sizes
        self._best = likeness.copy()
        pairs, face_pairs = (np.outer(each, each) for each in (self._sizes, self._face_weights))
        stakes = np.exp(likeness.clip(-40, 40))
        self._sums = np.stack(
            [likeness * pairs, stakes * pairs, window.face_matches * face_pairs, window.conflicts]
        )
        owners = window.references.owners
        self.characters: Ints = window.tracks + np.unique(owners, return_index=True)[1]
        """The head of each character's group."""
        for node, owner in enumerate(owners.tolist(), window.tracks):
            self.join(self.characters[owner], node)

    def join(self, head: int, other: int) -> None:
        if head == other:
            return
        self._sums[:, head] += self._sums[:, other]
        self._sums[:, :, head] += self._sums[:, :, other]
        self._best[head] = self._best[:, head] = np.maximum(self._best[head], self._best[other])
        self._sizes[head] += self._sizes[other]
        self._face_weights[head] += self._face_weights[other]
        self.adopt(head, other)

    def adopt(self, head: int, other: int) -> None:
        """Gives a group another's name without letting it vouch for further groups."""
        self.head_of[self.head_of == other] = head

    def named(self) -> np.ndarray:
        """Tracks x characters."""
        return np.asarray(self.head_of[: self.window.tracks, None] == self.characters)

    def face_trust(self) -> Floats:
        return np.asarray(self._face_weights / (self._face_weights + HALF_TRUSTED))

    def compare(self, heads: Ints | slice) -> Comparison:
        weights, trust = self._weights, np.sqrt(self.face_trust())
        likeness, stakes, matches, conflicts = self._sums[:, heads]
        pairs = self._sizes[heads, None] * self._sizes
        # The mean of the matches, since pooling many poor faces would make any two groups alike.
        match = matches / (self._face_weights[heads, None] * self._face_weights + 1e-12)
        return Comparison(
            weights.best_pair * self._best[heads]
            + weights.good_pairs * np.log(stakes / pairs)
            + weights.mean_pair * likeness / pairs,
            trust[heads, None] * trust * (match - weights.neutral_match),
            # One doubtful sighting matters less between large groups.
            conflicts / (np.minimum(self._sizes[heads, None], self._sizes) + 0.1) ** 0.4,
        )

    def agglomerate(self, eligible: np.ndarray, in_video: np.ndarray) -> None:
        """Joins the eligible tracks with each other and with characters while any pair is likely enough."""
        weights, nodes = self._weights, np.arange(len(self.head_of))
        is_character = np.isin(nodes, self.characters)
        live = np.isin(nodes, self.characters[in_video])
        live[: len(eligible)] = eligible & (self.head_of == nodes)[: len(eligible)]
        surcharge = np.zeros(len(nodes), np.float32)
        surcharge[self.characters[~self.named().any(0)]] = FIRST_SIGHT

        may_join = np.outer(live, live) & ~np.outer(is_character, is_character)
        np.fill_diagonal(may_join, False)

        def odds(heads: Ints | slice) -> Floats:
            likeness, faces, clash = self.compare(heads)
            total = likeness + weights.group_faces * faces - weights.together * clash
            return np.where(may_join[heads], total - surcharge[heads, None] - surcharge, NEVER)

        table = np.full(may_join.shape, NEVER, self._sums.dtype)
        table[live] = odds(nodes[live])
        while table.flat[best := int(table.argmax())] > weights.join_above:
            other, head = sorted(divmod(best, len(nodes)))  # characters come last, and so stay heads
            self.join(head, other)
            may_join[:, other], surcharge[head] = False, 0
            table[other] = table[:, other] = NEVER
            table[head] = table[:, head] = odds(slice(head, head + 1))[0]
