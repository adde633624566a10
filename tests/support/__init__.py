from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
SHARED = CHECKOUT.parent / "shared"


def shared_dir():
    """The folder of real clips, samples and models beside the checkout. Skips the test without it."""
    if not SHARED.is_dir():
        pytest.skip("needs the clips and samples in ../shared")
    return SHARED


def new_data_dir(path):
    """An empty data folder, but for downloaded and converted models, which last from run to run."""
    for name in ("models", "cache/networks"):
        kept = CHECKOUT / ".test-cache" / name
        kept.mkdir(parents=True, exist_ok=True)
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).symlink_to(kept, target_is_directory=True)
    return path
