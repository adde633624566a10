"""Kombu's filesystem broker, made safe for several processes at once."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kombu.transport import filesystem


class Channel(filesystem.Channel):
    # Fan-out keeps its bindings in files that workers starting together can read half-written.
    supports_fanout = False
    # The sweep sends again what a worker took and never began.
    do_restore = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)  # type: ignore[no-untyped-call]
        Path(self.data_folder_in).mkdir(exist_ok=True)

    def basic_publish(self, *args: Any, **kwargs: Any) -> None:
        """Kombu writes a message in place, where a polling worker could take it while it is still empty."""
        with TemporaryDirectory(dir=self.data_folder_in) as self.data_folder_out:
            super().basic_publish(*args, **kwargs)  # type: ignore[no-untyped-call]
            for draft in Path(self.data_folder_out).iterdir():
                # Workers go by name, and Kombu's names leave the order within a millisecond to chance.
                draft.rename(Path(self.data_folder_in, f"{time.time_ns()}_{draft.name}"))


class Transport(filesystem.Transport):
    Channel = Channel
