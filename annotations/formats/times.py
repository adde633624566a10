"""Times as people and tools write them."""

import re
import unicodedata
from typing import NamedTuple

_CFIV = re.compile(r"(\d{1,4}):([0-5]?\d):([0-5]?\d):(\d\d?)")
_CLOCK = re.compile(r"(?:(\d{1,4}):(?=[0-5]?\d:))?(\d{1,6}):([0-5]?\d(?:[.,]\d+)?)")
_SECONDS = re.compile(r"(?:\d{1,9}(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d\d?)?")


def parse_time(text: str) -> float | None:
    """Seconds from `00:01:02:50` (hundredths), `00:01:02,500`, `1:02.5` or `62.5`; else None."""
    # East Asian keyboards type full-width digits and marks.
    text = unicodedata.normalize("NFKC", text)
    if match := _CFIV.fullmatch(text):
        hours, minutes, seconds, hundredths = map(int, match.groups())
        return (((hours * 60 + minutes) * 60 + seconds) * 100 + hundredths) / 100
    if match := _CLOCK.fullmatch(text):
        return int(match[1] or 0) * 3600 + int(match[2]) * 60 + float(match[3].replace(",", "."))
    if _SECONDS.fullmatch(text):
        return float(text.replace(",", "."))
    return None


def cfiv_time(hundredths: int) -> str:
    seconds, hundredths = divmod(hundredths, 100)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours:02}:{minutes:02}:{seconds:02}:{hundredths:02}"


_TIMECODE = re.compile(r"(\d{1,4}):([0-5]?\d):([0-5]?\d)([:;])(\d\d?)")
_DROP_FRAME_RATES = (30000 / 1001, 60000 / 1001)


class Timecode(NamedTuple):
    """`hh:mm:ss:ff`, or `hh:mm:ss;ff` for drop-frame."""

    minutes: int
    seconds: int
    last: int
    drops: bool

    @classmethod
    def parse(cls, text: str) -> "Timecode | None":
        match = _TIMECODE.fullmatch(unicodedata.normalize("NFKC", text))
        return match and cls(
            int(match[1]) * 60 + int(match[2]), int(match[3]), int(match[5]), match[4] == ";"
        )

    def time(self, rate: float) -> float:
        """In seconds, if the last part counts frames."""
        frames = (self.minutes * 60 + self.seconds) * frames_a_second(rate) + self.last
        if self.drops and drops_frames(rate):
            frames -= round(rate / 15) * (self.minutes - self.minutes // 10)
        return frames / rate


def frames_a_second(rate: float) -> int:
    """As a timecode counts them."""
    return max(round(rate), 1)


def drops_frames(rate: float) -> bool:
    return rate in _DROP_FRAME_RATES
