"""What must hold before anything is started. Runs before Django is loaded, so a refusal is instant."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django
from django.core.management import call_command
from filelock import FileLock, Timeout

from annotations.errors import UserError
from annotations.folders import data_dir


@contextmanager
def only_server() -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(data_dir() / "server.lock", blocking=False))
        except Timeout:
            raise UserError(
                f"Another server is using {data_dir()}. Stop it, or set VICTER_DATA_DIR to another folder."
            ) from None
        yield


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(f"Port {port} on {host} is in use. Choose another with --port.") from None
        raise UserError(f"Can't listen on {host}, port {port}: {error.strerror}.") from None


def set_up_django() -> None:
    """Loads Django and brings the database up to date."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "victer_web.settings"
    # The database and the media stay private even in a data folder that others may enter.
    os.umask(0o077)
    django.setup()
    with FileLock(data_dir() / "migrate.lock"):
        call_command("migrate", verbosity=0)
