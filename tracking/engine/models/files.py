"""Finding a model's files, and downloading those that are missing."""

import hashlib
import os
from pathlib import Path

from filelock import FileLock

from annotations.errors import UserError
from annotations.folders import data_dir
from tracking.engine.models.table import Model, ModelFile
from tracking.engine.types import Progress

CONNECT_SECONDS, READ_SECONDS = 5, 30


class UnavailableError(UserError):
    """The file is in no model folder and could not be downloaded."""


def user_folder() -> Path | None:
    setting = os.environ.get("VICTER_MODEL_DIR")
    if not setting:
        return None
    folder = Path(setting).expanduser().absolute()
    if not folder.is_dir():
        raise UserError(f"{folder}: VICTER_MODEL_DIR names a folder that does not exist.")
    return folder


def download_folder() -> Path:
    return data_dir() / "models"


def find(file: ModelFile) -> Path | None:
    paths = (folder / file.name for folder in (user_folder(), download_folder()) if folder)
    return next((path for path in paths if path.is_file()), None)


def is_present(model: Model) -> bool:
    return all(find(file) for file in model.files)


def is_in_user_folder(model: Model) -> bool:
    folder = user_folder()
    return folder is not None and all((folder / file.name).is_file() for file in model.files)


def fetch(model: Model, progress: Progress | None = None) -> list[Path]:
    """The model's files. Makes no network call when they are present."""
    return [find(file) or _download(file, progress) for file in model.files]


def _download(file: ModelFile, progress: Progress | None) -> Path:
    if not file.url:
        raise UnavailableError(
            f"{file.name}: not found. Put it in VICTER_MODEL_DIR, or choose again with `victer models pull`."
        )
    target = download_folder() / file.name
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.part")
    with FileLock(f"{target}.lock"):
        if target.is_file():  # another worker fetched it while this one waited
            return target
        try:
            if _stream(file, partial, progress) != file.sha256:
                raise UnavailableError(f"{file.name}: the download has the wrong checksum and was discarded.")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    return target


def _stream(file: ModelFile, target: Path, progress: Progress | None) -> str:
    """Saves the file and returns its SHA-256."""
    import requests

    digest = hashlib.sha256()
    try:
        with (
            requests.get(file.url, stream=True, timeout=(CONNECT_SECONDS, READ_SECONDS)) as response,
            target.open("wb") as output,
        ):
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0))
            for block in response.iter_content(1 << 18):
                output.write(block)
                digest.update(block)
                if progress:
                    progress(f"Downloading {file.name}", min(output.tell() / size, 1) if size else 0)
    except requests.RequestException as error:
        cause = "no connection" if error.response is None else f"HTTP {error.response.status_code}"
        raise UnavailableError(
            f"{file.name}: could not be downloaded ({cause}). "
            f"Put {file.url} in VICTER_MODEL_DIR under that name."
        ) from error
    return digest.hexdigest()
