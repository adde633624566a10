"""Random secrets that are made on first use. Imports no Django: the settings call it."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def secret_in(path: Path) -> str:
    """The secret kept at `path`, in a file that only its owner can read."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            # Linking is atomic, so processes that start together end up with the same secret.
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
