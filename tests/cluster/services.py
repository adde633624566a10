"""The servers that a cluster needs, each on a free loopback port, with its files in a temporary folder."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from tests.live_server import VICTER, eventually
from tests.support import CHECKOUT

AS_ROOT = os.geteuid() == 0
# Debian keeps these off an ordinary user's PATH.
PATH = os.pathsep.join(
    [os.environ["PATH"], "/usr/sbin", *sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")))[::-1]]
)


def program(name):
    found = shutil.which(name, path=PATH)
    assert found, f"The cluster tests need {name}. On Debian: apt install postgresql redis-server nginx-light"
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Service:
    """A context manager. `start` may follow `stop`, on the same port and files."""

    def __init__(self, **environment):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="victer-")), free_port()
        self.options = {"env": os.environ | {"PATH": PATH} | environment, "cwd": self.folder}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, **self.options)

        def started():
            assert self.process.poll() is None, self.output
            return self.ready()

        eventually(started)

    def ready(self):
        return answers(self.port)

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.wait(60)

    @property
    def output(self):
        return (self.folder / "log").read_text()


class Postgres(Service):
    def __init__(self):
        super().__init__()
        if AS_ROOT:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.options |= {"user": nobody.pw_uid, "group": nobody.pw_gid}
        create = [program("initdb"), "data", "-U", "victer", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, **self.options)

    def command(self):
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def ready(self):
        with suppress(psycopg.OperationalError), self.connect():
            return True

    def url(self, database):
        return f"postgresql://victer@127.0.0.1:{self.port}/{database}"

    def connect(self, database="postgres"):
        return psycopg.connect(self.url(database), autocommit=True)

    def new_database(self, name):
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Service):
    """Saves nothing, so a restart loses whatever was on its way."""

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"


class Nginx(Service):
    """The script and the configuration in deploy/, as they are."""

    def __init__(self, server):
        super().__init__()
        program("nginx")
        self.http_port, self.certificate = free_port(), self.folder / "fullchain.pem"
        self.options["env"] |= {
            "RUNTIME_DIRECTORY": str(self.folder),
            "VICTER_TLS_DIR": str(self.folder),
            "VICTER_DATA_DIR": str(server.data_dir),
            "VICTER_UPSTREAM": f"127.0.0.1:{server.port}",
            "VICTER_HTTP_LISTEN": f"127.0.0.1:{self.http_port}",
            "VICTER_HTTPS_LISTEN": f"127.0.0.1:{self.port}",
        }
        key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem"
        name = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        sign = [program("openssl"), "req", "-x509", *key.split(), *name.split()]
        subprocess.run(sign, check=True, capture_output=True, **self.options)

    def command(self):
        # It runs as the app's user, whoever that is.
        return [CHECKOUT / "deploy" / "nginx" / "start.sh", *(["-g", "user root;"] if AS_ROOT else [])]


class Workers(Service):
    """A `victer worker`. With a `core`, it is a small machine however large this one is."""

    def __init__(self, server, core=None):
        super().__init__(**server.environment)
        self._pin = [] if core is None else ["taskset", "--cpu-list", str(core)]

    def command(self):
        return [*self._pin, VICTER, "worker", "--device", "cpu", "--queues", "long,media"]

    def ready(self):
        return "waiting for jobs" in self.output

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)
