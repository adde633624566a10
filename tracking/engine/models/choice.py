"""Which model fills each role. The automatic choice is stored, so that it never changes by itself."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock

from annotations.folders import data_dir
from tracking.engine.models import files
from tracking.engine.models.table import ROLES, Options
from tracking.engine.types import Progress


@dataclass(frozen=True)
class ModelChoice:
    face_detector: str
    face_embedder: str
    person_detector: str
    appearance: str


def choose_models(preference: str = "auto", progress: Progress | None = None) -> ModelChoice:
    """`standard` and `portable` never fall back; `auto` does, role by role, the first time only."""
    if preference == "auto":
        return stored_choice() or choose_again(progress)
    if preference == "portable":
        return ModelChoice(**{role: options.portable.name for role, options in ROLES.items()})
    return _users_files_first({role: options.standard[0].name for role, options in ROLES.items()})


def stored_choice() -> ModelChoice | None:
    names = _read_store().get(_store_key())
    return _users_files_first(names) if names else None


def choose_again(progress: Progress | None = None) -> ModelChoice:
    """Makes the automatic choice anew, trying to download each missing standard model."""
    names: dict[str, str] = {role: _best_available(options, progress) for role, options in ROLES.items()}
    path = _store_path()
    with FileLock(f"{path}.lock"):
        draft = path.with_suffix(".part")
        draft.write_text(json.dumps({**_read_store(), _store_key(): names}, indent=2))
        draft.replace(path)
    return _users_files_first(names)


def describe(choice: ModelChoice, *roles: str) -> dict[str, str]:
    """The models that filled `roles`, as a run records them."""
    names = asdict(choice)
    if choice.appearance != (shared := ROLES["appearance"].portable.name):
        names["appearance"] += f" + {shared}"
    return {role: names[role] for role in roles or names}


def _best_available(options: Options, progress: Progress | None) -> str:
    if own := _in_user_folder(options):
        return own
    try:
        files.fetch(options.standard[0], progress)
    except files.UnavailableError:
        return options.portable.name
    return options.standard[0].name


def _in_user_folder(options: Options) -> str | None:
    return next((model.name for model in options.standard if files.is_in_user_folder(model)), None)


def _users_files_first(names: dict[str, str]) -> ModelChoice:
    chosen: dict[str, str] = {
        role: _in_user_folder(options) or names[role] for role, options in ROLES.items()
    }
    chosen["person_detector"] = os.environ.get("VICTER_PERSON_MODEL") or chosen["person_detector"]
    return ModelChoice(**chosen)


def _store_key() -> str:
    # Each model folder has its own choice, since each offers other files.
    return str(files.user_folder() or "")


def _store_path() -> Path:
    return data_dir() / "model-choice.json"


def _read_store() -> dict[str, dict[str, str]]:
    path = _store_path()
    store: dict[str, dict[str, str]] = json.loads(path.read_text()) if path.exists() else {}
    return store
