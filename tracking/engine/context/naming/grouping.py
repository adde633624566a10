"""Joining tracks into people, surest first. A group that joins no character's faces is a stranger."""

import numpy as np

from tracking.engine.context.naming.weights import Weights
from tracking.engine.context.naming.window import Window
from tracking.engine.types import Floats, Ints

NEVER = -1e3
FULL_FACE = 0.3  # summed squared quality at which a group's pooled face is half trusted


class Groups:
    """Each group goes by one of its nodes, its head. Sums over pairs of members are kept up to date."""

    def __init__(self, window: Window, weights: Weights) -> None:
        self.window, self._weights = window, weights
        likeness = window.likeness(weights)
        self.head_of: Ints = np.arange(len(likeness))
        self.sizes = window.sizes.copy()
        self.face_weights = window.qualities**2 * window.sizes
        self.conflicts = window.conflicts.copy()
        self._best = likeness.copy()
        self._sums = likeness * np.outer(self.sizes, self.sizes)
        self._face_sums = window.faces @ window.faces.T * np.outer(self.face_weights, self.face_weights)
        owners = window.references.owners
        self.characters: Ints = window.tracks + np.unique(owners, return_index=True)[1]
        """The head of each character's group."""
        for node, owner in enumerate(owners.tolist(), window.tracks):
            self.join(self.characters[owner], node)

    def join(self, head: int, other: int) -> None:
        if head == other:
            return
        for table in (self._sums, self._face_sums, self.conflicts):
            table[head] += table[other]
            table[:, head] += table[:, other]
        self._best[head] = self._best[:, head] = np.maximum(self._best[head], self._best[other])
        self.sizes[head] += self.sizes[other]
        self.face_weights[head] += self.face_weights[other]
        self.head_of[self.head_of == other] = head

    def face_trust(self) -> Floats:
        return self.face_weights / (self.face_weights + FULL_FACE)

    def face_match(self, heads: Ints) -> Floats:
        """Pooled faces against every group's: 0 for strangers or no face, 1 for the same."""
        lengths, trust = np.sqrt(self._face_sums.diagonal().clip(1e-12)), np.sqrt(self.face_trust())
        cosines, usual = (
            self._face_sums[heads] / (lengths[heads, None] * lengths),
            self.window.stranger_cosine,
        )
        return np.asarray((cosines - usual) / (1 - usual) * trust[heads, None] * trust)

    def clash(self, heads: Ints) -> Floats:
        """One doubtful sighting matters less between large groups."""
        return np.asarray(
            self.conflicts[heads] / np.sqrt(np.minimum(self.sizes[heads, None], self.sizes) + 0.1)
        )

    def scores(self, heads: Ints) -> Floats:
        """The log-odds that each of these groups and each other group are one person."""
        weights, trust = self._weights, np.sqrt(self.face_trust())
        return np.asarray(
            weights.best_pair * self._best[heads]
            + weights.mean_pair * self._sums[heads] / (self.sizes[heads, None] * self.sizes)
            + weights.pooled_face * self.face_match(heads)
            - weights.pooled_doubt * trust[heads, None] * trust
            - weights.together * self.clash(heads)
        )

    def found(self) -> np.ndarray:
        """Whether each character has a track yet."""
        return np.isin(self.characters, self.head_of[: self.window.tracks])

    def agglomerate(self, eligible: np.ndarray) -> None:
        """Joins the eligible tracks with each other and the characters while any pair is likely enough."""
        nodes = np.arange(len(self.head_of))
        is_character = np.isin(nodes, self.characters)
        live = is_character.copy()
        live[: len(eligible)] = eligible & (self.head_of == nodes)[: len(eligible)]
        surcharge = np.zeros(len(nodes), np.float32)
        surcharge[self.characters[~self.found()]] = self._weights.anchor_above

        def margins(heads: Ints) -> Floats:
            allowed = (
                live[heads, None]
                & live
                & (heads[:, None] != nodes)
                & ~(is_character[heads, None] & is_character)
            )
            return np.where(allowed, self.scores(heads) - surcharge[heads, None] - surcharge, NEVER)

        table = margins(nodes)
        while table.flat[best := int(table.argmax())] > self._weights.join_above:
            other, head = sorted(divmod(best, len(nodes)))  # characters come last, and stay heads
            self.join(head, other)
            live[other], surcharge[head] = False, 0
            table[other] = table[:, other] = NEVER
            table[head] = table[:, head] = margins(np.array([head]))[0]
