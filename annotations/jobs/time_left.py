"""How long a job still needs, judged by its recent pace."""

from collections import deque

WINDOW_SECONDS = 30
MIN_SECONDS = 1


class TimeLeft:
    def __init__(self) -> None:
        self._reports: deque[tuple[float, float]] = deque()

    def estimate(self, now: float, share: float) -> float | None:
        """Takes each report in turn. Seconds, or None while there is too little to go on."""
        # Time before any progress is spent loading, and a share that falls back starts a new phase.
        if self._reports and not 0 < self._reports[-1][1] <= share:
            self._reports.clear()
        self._reports.append((now, share))
        while len(self._reports) > 2 and now - self._reports[0][0] > WINDOW_SECONDS:
            self._reports.popleft()
        since, share_then = self._reports[0]
        if now - since < MIN_SECONDS or share == share_then:
            return None
        return (1 - share) * (now - since) / (share - share_then)
