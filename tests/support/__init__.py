from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def shared_dir():
    """The folder of real clips, samples and models beside the checkout. Skips the test without it."""
    if not SHARED.is_dir():
        pytest.skip("needs the clips and samples in ../shared")
    return SHARED
