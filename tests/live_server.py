"""A real `victer serve` on a free loopback port."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.support import CHECKOUT, new_data_dir

VICTER = Path(sys.executable).with_name("victer")
USERNAME, PASSWORD = "owner", "a long test password"


def eventually(check, seconds=600):
    """The first truthy result of `check`. The limit only ends a test that would otherwise hang."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


def send_csrf_token(client):
    """Makes an httpx client repeat its CSRF cookie in the header, as the front end does."""

    def add_header(request):
        request.headers.setdefault("X-CSRFToken", client.cookies.get("csrftoken", ""))

    client.event_hooks["request"].append(add_header)
    client.get("/api/session/")
    return client


class LiveServer:
    """A context manager. `start` may follow `stop`, on the same data folder and port."""

    program = (VICTER,)

    def __init__(self, data_dir, *options, **environment):
        self.data_dir = data_dir if (data_dir / "models").exists() else new_data_dir(data_dir)
        self.options = options
        self.environment = os.environ | {"VICTER_DATA_DIR": str(self.data_dir), "DATABASE_URL": ""}
        self.environment |= environment
        self.port = 0

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        with tempfile.NamedTemporaryFile(dir=self.data_dir, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            command = [*self.program, "serve", "--port", str(self.port), *self.options]
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        self.port = int(self.wait_for(r"is at http://127\.0\.0\.1:(\d+)/")[1])
        self.url = f"http://127.0.0.1:{self.port}"
        httpx.get(f"{self.url}/healthz", timeout=60, trust_env=False).raise_for_status()

    def stop(self, how=signal.SIGINT):
        """Returns the exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()

    @property
    def output(self):
        """What the terminal has shown since the last start."""
        return self._log.read_text()

    @property
    def first_account_link(self):
        return self.wait_for(r"https?://\S+/welcome#\S+")[0]

    def wait_for(self, pattern):
        def printed():
            assert self.process.poll() is None, self.output
            return re.search(pattern, self.output)

        return eventually(printed)

    def shell(self, script):
        """Runs Python on the server's data, with the models imported."""
        command = [sys.executable, CHECKOUT / "manage.py", "shell", "-v", "0", "-c", script]
        subprocess.run(command, env=self.environment, check=True)

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def find_process(self, word):
        """The descendant with `word` in its command, if there is one."""
        for process in self.descendants():
            with suppress(psutil.Error):
                if word in " ".join(process.cmdline()):
                    return process
        return None

    def stranger(self):
        # By default both sides drop an idle connection after 5 s, and a request can meet the closing one.
        limits = httpx.Limits(keepalive_expiry=1)
        return send_csrf_token(httpx.Client(base_url=self.url, timeout=60, limits=limits, trust_env=False))

    def owner(self):
        return self.sign_in(self.stranger())

    def sign_in(self, client):
        """As the first account, which it creates if need be."""
        account = {"username": USERNAME, "password": PASSWORD}
        if client.get("/api/session/").json()["needs_first_account"]:
            token = self.first_account_link.partition("#")[2]
            client.post("/api/first-account/", json={"token": token, **account}).raise_for_status()
        else:
            client.post("/api/session/", json=account).raise_for_status()
        return client
