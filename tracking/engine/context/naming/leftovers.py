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
        window, named = groups.window, groups.named()
        head_of, sizes = groups.head_of[: window.tracks], window.sizes[: window.tracks]
        self.heads: Ints = np.setdiff1d(head_of, groups.characters)
        members = (head_of == self.heads[:, None]) * sizes
        members /= members.sum(1, keepdims=True)
        company = ((window.shots[:, None] == window.shots) @ named & ~named).astype(np.float32)
        wait = np.maximum(window.starts[:, None] - window.ends, window.starts - window.ends[:, None]).clip(0)
        related = np.exp(-wait / SCENE_SECONDS) + weights.company * (company @ company.T).clip(max=1)
        self._nearness = members @ related.astype(np.float32) * sizes * (members == 0)
        # A character who was never recognised may not be in the video at all.
        self._banned = (members > 0) @ banned | ~named.any(0)
        self._realness = members @ window.realness
        beside_another = members @ (company.sum(1, keepdims=True) > company)
        self._own = self._own_odds(members)[:, None] - weights.alone * (1 - beside_another)
        # However like a character it looks, it must be a person first. Beside someone in plain view,
        # a faint find is more often scenery than a second person.
        self._most = self._realness[:, None] - weights.faint_above - weights.faint_in_company * beside_another

    def _own_odds(self, members: Floats) -> Floats:
        """Whether each group is any character at all, rather than a stranger, a limb or a thing."""
        window, weights = self._groups.window, self._weights
        left, top, right, bottom = window.mean("body").T
        face_scores = window.mean("face_score")
        # Hands and legs fill the picture's width, or hang in from its top.
        limb = (face_scores < 0.35) * (right - left + ((top < 0.03) & (bottom < 0.95)))
        return np.asarray(
            weights.realness * self._realness.clip(max=3)
            - weights.unmatched_face * self._groups.face_trust()[self.heads]
            - weights.shown_face * members @ (window.qualities[: window.tracks] * face_scores)
            - weights.limb * members @ limb
            - weights.name_above
        )

    def odds(self) -> Floats:
        """The log-odds that each leftover group is each character."""
        groups, weights, named = self._groups, self._weights, self._groups.named()
        likeness, faces, clash = (table[:, self.heads].T for table in groups.compare(groups.characters))
        presence = self._nearness @ named.astype(np.float32) + UNSEEN
        strangers = self._nearness @ (groups.face_trust()[groups.head_of[: len(named)]] * ~named.any(1))
        rivals = presence * np.exp(-3 * clash)  # whoever is on screen beside the group is no rival for it
        share = presence / (presence + rivals.sum(1, keepdims=True) - rivals + strangers[:, None])
        odds = weights.left_likeness * likeness + weights.left_faces * faces - weights.left_together * clash
        odds += weights.scene * np.log(share) + self._own
        return np.where(self._banned, NEVER, np.minimum(odds, self._most))

    def name(self) -> Floats:
        """Names them surest first. Returns the odds on which each was named, or finally left."""
        final, waiting = self.odds(), np.ones(len(self.heads), bool)
        while (open_odds := np.where(waiting[:, None], final, NEVER)).max(initial=NEVER) > 0:
            row, character = np.unravel_index(open_odds.argmax(), final.shape)
            unite = (
                self._groups.join if self._realness[row] > self._weights.real_above else self._groups.adopt
            )
            unite(self._groups.characters[character], self.heads[row])
            waiting[row] = False
            final[waiting] = self.odds()[waiting]
        return final
