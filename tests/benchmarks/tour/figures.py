import time
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class Figures:
    seconds: dict = field(default_factory=dict)
    """By interface and step."""
    worker_megabytes: int = 0

    @contextmanager
    def timing(self, interface, step):
        started = time.perf_counter()
        yield
        self.note(interface, step, time.perf_counter() - started)

    def note(self, interface, step, seconds):
        self.seconds[interface, step] = seconds
