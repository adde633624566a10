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

# The user's own servers are left alone. Tests that run in this process can be given a PostgreSQL.
os.environ["DATABASE_URL"], os.environ["REDIS_URL"] = os.environ.get("TEST_DATABASE_URL", ""), ""

if (SHARED / "models").is_dir():
    os.environ.setdefault("VICTER_MODEL_DIR", str(SHARED / "models"))
