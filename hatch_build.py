"""Builds the front end into the wheel."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontEndHook(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install serves what `make` builds in the checkout.
        if version == "editable":
            return
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building ViCTer Web needs Node.js and npm, for its front end.")
        # Built in a copy, which leaves the checkout's packages and files alone.
        self._scratch = tempfile.TemporaryDirectory(prefix="victer-front-end-")
        source, built = Path(self._scratch.name, "frontend"), Path(self._scratch.name, "app")
        shutil.copytree(Path(self.root, "frontend"), source, ignore=shutil.ignore_patterns("node_modules"))
        subprocess.run([npm, "ci", "--include=dev", "--no-audit", "--no-fund"], cwd=source, check=True)
        subprocess.run([npm, "run", "build", "--", "--outDir", built], cwd=source, check=True)
        build_data["force_include"][str(built)] = "victer_web/static/app"
