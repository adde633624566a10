"""Keeps tests out of the user's data folder. Loaded before Django reads its settings."""

import atexit
import os
import shutil
import tempfile

from tests.support import SHARED

_data_dir = tempfile.mkdtemp(prefix="victer-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["VICTER_DATA_DIR"] = _data_dir

if (SHARED / "models").is_dir():
    os.environ.setdefault("VICTER_MODEL_DIR", str(SHARED / "models"))
