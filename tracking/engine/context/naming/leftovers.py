"""Naming the groups that likeness alone left over, by who is in the scene and who is ruled out."""

import numpy as np

from tracking.engine.context.naming.grouping import NEVER, Groups
from tracking.engine.context.naming.weights import Weights
from tracking.engine.types import Floats, Ints

SCENE_SECONDS = 15
UNSEEN = 0.05  # the presence granted to a character who has not been seen nearby


class Leftovers:
    def __init__(self, groups: Groups, weights: Weights, banned: np.ndarray) -> None:
        """`banned` is tracks x characters."""
        self._groups, self._weights = groups, weights
        window = groups.window
        head_of = groups.head_of[: window.tracks]
        self.heads: Ints = np.setdiff1d(head_of, groups.characters)
        members = (head_of == self.heads[:, None]) * window.sizes[: window.tracks]
        members /= members.sum(1, keepdims=True)
        self._realness = (members @ window.realness).clip(max=3)
        self._banned = (members > 0) @ banned | ~groups.found()
        self._nearness = members @ self._relatedness() * window.sizes[: window.tracks] * (members == 0)

    def _relatedness(self) -> Floats:
        """For each pair of tracks: close in time, or seen in the same character's company."""
        window, groups = self._groups.window, self._groups
        wait = np.maximum(window.starts[:, None] - window.ends, window.starts - window.ends[:, None]).clip(0)
        named = (groups.head_of[: window.tracks, None] == groups.characters).astype(np.float32)
        company = ((window.shots[:, None] == window.shots) @ named > 0) * (1 - named)
        return np.asarray(
            np.exp(-wait / SCENE_SECONDS) + self._weights.company * (company @ company.T).clip(max=1)
        )

    def odds(self) -> Floats:
        """The log-odds that each leftover group is each character."""
        groups, weights = self._groups, self._weights
        head_of, trust = groups.head_of[: groups.window.tracks], groups.face_trust()
        named = head_of[:, None] == groups.characters
        free = np.exp(-weights.together * groups.clash(groups.characters)[:, self.heads].T)
        presence = self._nearness @ named + UNSEEN
        strangers = self._nearness @ (trust[head_of] * ~named.any(1))
        share = presence / (
            presence + (presence * free).sum(1, keepdims=True) - presence * free + strangers[:, None]
        )
        own = weights.realness * self._realness - weights.unmatched_face * trust[self.heads]
        odds = weights.likeness * groups.scores(groups.characters)[:, self.heads].T + weights.scene * np.log(
            share
        )
        return np.where(self._banned, NEVER, odds + own[:, None] - weights.name_above - 1)

    def name(self) -> Floats:
        """Names them surest first. Returns the odds on which each was named, or finally left."""
        final, waiting = self.odds(), np.ones(len(self.heads), bool)
        while waiting.any():
            row, character = np.unravel_index(np.where(waiting[:, None], final, NEVER).argmax(), final.shape)
            if not waiting[row] or final[row, character] <= 0:
                break
            self._groups.join(self._groups.characters[character], self.heads[row])
            waiting[row] = False
            final[waiting] = self.odds()[waiting]
        return final
