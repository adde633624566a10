"""The settings of the database and the broker: embedded, unless a URL names a server."""

import ssl
from pathlib import Path
from typing import Any

import environ

from annotations.errors import UserError

WAIT_SECONDS = 30


def database(url: str, folder: Path) -> dict[str, Any]:
    if not url:
        return _sqlite(folder)
    if not url.startswith(("postgres://", "postgresql://")):
        raise UserError("DATABASE_URL must start with postgresql://. Unset it to use SQLite.")
    config: dict[str, Any] = environ.Env.db_url_config(url, "victer_web.postgresql")
    config["OPTIONS"] = {
        "connect_timeout": 5,
        # A process that freezes, or loses its machine, in the middle of a transaction must let go of it.
        "options": f"-c lock_timeout={WAIT_SECONDS}s -c idle_in_transaction_session_timeout=60s",
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": WAIT_SECONDS * 1000,
        **config.get("OPTIONS", {}),
        # Giving up soon keeps the pauses between attempts short: the next query starts them afresh.
        "pool": {"min_size": 1, "max_size": 20, "timeout": 15, "reconnect_timeout": 4, "max_idle": 60},
    }
    return config


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "victer_web.sqlite",
        "NAME": folder / "victer.sqlite3",
        # Tests use a file too: in memory, SQLite locks differently.
        "TEST": {"NAME": folder / "test.sqlite3"},
        # Writers queue at the start of a transaction, so whatever one has read still holds when it writes.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": WAIT_SECONDS,
        },
    }


def broker(url: str, folder: Path) -> tuple[str, str | None, dict[str, Any], dict[str, Any] | None]:
    """Celery's URL, transport, transport options and TLS options."""
    if not url:
        options = {"data_folder_in": folder / "broker", "polling_interval": 0.1}
        return "filesystem://localhost", "victer_web.broker:Transport", options, None
    if not url.startswith(("redis://", "rediss://")):
        raise UserError("REDIS_URL must start with redis:// or rediss://. Unset it to do without Redis.")
    # No request waits long for a Redis that is away: the job's row is saved, and the sweep sends it later.
    options = {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 2, "socket_keepalive": True}
    # Unless it is told to, Kombu checks no certificate.
    return url, None, options, {"ssl_cert_reqs": ssl.CERT_REQUIRED} if url.startswith("rediss") else None
