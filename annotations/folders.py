"""Where the app keeps its files."""

import os
from pathlib import Path

import platformdirs


def data_dir() -> Path:
    """The database, media and caches. Made on first use, readable by its owner alone."""
    folder = Path(os.environ.get("VICTER_DATA_DIR") or platformdirs.user_data_dir("victer"))
    folder = folder.expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def cache_dir() -> Path:
    """Whatever can be computed again, and so can be deleted at any time."""
    return data_dir() / "cache"
