"""What must hold before anything is started. Runs before Django is loaded, so a refusal is instant."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django
from django.core.management import call_command
from django.db import connection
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


def load_django() -> None:
    """Loads Django, and makes sure that the database answers."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "victer_web.settings"
    # The database and the media stay private even in a data folder that others may enter.
    os.umask(0o077)
    django.setup()
    if connection.vendor == "postgresql":
        import psycopg

        try:
            # Not through the pool, which would keep the reason to itself.
            psycopg.connect(**connection.get_connection_params()).close()
        except psycopg.Error as error:
            raise UserError(f"DATABASE_URL: {str(error).splitlines()[0]}") from None


def set_up_django() -> None:
    """Loads Django and brings the database up to date."""
    load_django()
    # New rows would take over the numbers of those files, and then overwrite them.
    if _database_is_new() and any(path.is_file() for path in (data_dir() / "media").rglob("*")):
        raise UserError(
            f"{data_dir()} holds media of another database. Set DATABASE_URL as it was, or use a new folder. "
            "`victer backup` and `victer restore` move data between databases."
        )
    with FileLock(data_dir() / "migrate.lock"):
        call_command("migrate", verbosity=0)
    connection.close()


def join_server() -> None:
    """Loads Django on the data of a server. A worker with a folder of its own would fail every job."""
    if not (data_dir() / "secret-key").exists():
        raise UserError(f"No server has used {data_dir()}. Set VICTER_DATA_DIR to the server's data folder.")
    load_django()
    if _database_is_new():
        raise UserError("No server has used this database. Set DATABASE_URL as it is for the server.")


def _database_is_new() -> bool:
    return not connection.introspection.table_names()
