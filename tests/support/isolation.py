"""Keeps tests out of the user's data folder. Loaded before Django reads its settings."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from tests.support import SHARED, new_data_dir

_data_dir = tempfile.mkdtemp(prefix="victer-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["VICTER_DATA_DIR"] = str(new_data_dir(Path(_data_dir)))

if (SHARED / "models").is_dir():
    os.environ.setdefault("VICTER_MODEL_DIR", str(SHARED / "models"))
