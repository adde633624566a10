import os
import re
import subprocess
import sys

from tests.support import CHECKOUT


def run_example(heading, folder, **environment):
    """Runs the Python under that heading of docs/api.md in `folder`, and returns what it prints."""
    section = (CHECKOUT / "docs" / "api.md").read_text().partition(f"\n## {heading}\n")[2]
    code = re.search(r"```python\n(.*?)```", section, re.S)[1]
    environment = os.environ | {"NO_PROXY": "127.0.0.1"} | environment
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
