"""`make bench` runs every part; `make bench ARGS="cuts speed"` runs those."""

import os
import sys
from importlib import import_module

from tests.support import CHECKOUT, SHARED

PARTS = (
    "targets",
    "features",
    "accuracy",
    "cuts",
    "ablation",
    "cases",
    "speed",
    "long",
    "fit",
    "editor",
    "formats",
    "discovery",
    "papers",
    "datasets",
    "answers",
    "naming",
    "reviewing",
    "annotators",
    "project",
    "large_file",
    "gpu",
)

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No such part: {', '.join(sorted(unknown))}. The parts are {', '.join(PARTS)}.")
if not (SHARED / "clips").is_dir():
    sys.exit("The benchmarks need the clips in ../shared.")
os.environ["VICTER_DATA_DIR"] = str(CHECKOUT / ".test-cache" / "bench")
os.environ.setdefault("VICTER_MODEL_DIR", str(SHARED / "models"))
for part in sys.argv[1:] or PARTS:
    import_module(f"tests.benchmarks.{part}").main()
