"""The web server, in the process that supervises the workers."""

import asyncio
import gc
import ipaddress
import socket
import sys
from typing import Any

import click
import uvicorn
from django.conf import settings
from django.urls import get_resolver

from annotations.accounts.first_account import first_account_token, needs_first_account
from tracking.models import Sample
from victer_web.asgi import application
from victer_web.server.hosts import host_names
from victer_web.server.supervisor import Supervisor, on_stop_signals
from victer_web.sqlite.base import DatabaseWrapper as SQLite

GRACE_SECONDS = 1


class Server(uvicorn.Server):
    def stop(self) -> None:
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # A paused player keeps its download open, and Uvicorn would wait for it for ever.
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def serve_until_stopped(listener: socket.socket, host: str, queues: list[str], sample: bool) -> None:
    address, port = listener.getsockname()[:2]
    names = host_names(host, address)
    settings.ALLOWED_HOSTS.extend(names)
    url = f"http://{names[0]}:{port}/"

    quiet: dict[str, Any] = {"log_config": None, "access_log": False}
    tiny_messages: dict[str, Any] = {"ws_max_size": 1024, "ws_per_message_deflate": False}
    server = Server(uvicorn.Config(application, lifespan="off", **quiet, **tiny_messages))
    on_stop_signals(server.stop)
    # Imports every view now, so that /healthz means ready and the workers' start doesn't slow it.
    get_resolver().check()
    # Else each full collection walks all that was imported, and stalls a long list by 100 ms.
    gc.freeze()
    # A request makes thousands of objects that die with it, and need no collecting.
    gc.set_threshold(20_000)
    # A thread that is back from the database would else wait 5 ms for a busy one, at every query.
    sys.setswitchinterval(0.001)
    SQLite.reuse_connections()

    click.echo(f"ViCTer Web is at {url} (Ctrl-C stops it)")
    if not ipaddress.ip_address(address).is_loopback and not settings.SESSION_COOKIE_SECURE:
        click.echo("Other machines can reach it too, over plain HTTP: passwords and videos go unencrypted.")
    if settings.SESSION_COOKIE_SECURE and settings.PUBLIC_NAMES:
        url = f"https://{settings.PUBLIC_NAMES[0]}/"
    if needs_first_account():
        click.echo(f"Create the first account: {url}welcome#{first_account_token()}")
    with Supervisor("server", queues, sample=sample and not Sample.objects.filter(finished=True).exists()):
        server.run([listener])
