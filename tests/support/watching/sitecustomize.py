"""On PYTHONPATH, makes each Python process note its network calls, and refuse those beyond loopback."""

import os
import sys

_ADDRESS_AT = {"socket.connect": 1, "socket.sendto": 1, "socket.bind": 1, "socket.getaddrinfo": 0}
_ADDRESS_AT |= {"socket.gethostbyname": 0, "socket.gethostbyaddr": 0}


def _note(line):
    with open(os.environ["NETWORK_LOG"], "a") as log:  # noqa: PTH123
        log.write(f"{os.getpid()} {line}\n")


def _watch(event, arguments):
    if event not in _ADDRESS_AT:
        return
    address = arguments[_ADDRESS_AT[event]]
    # A socket whose address is no tuple is a file's.
    if _ADDRESS_AT[event] and not isinstance(address, tuple):
        return
    host = address[0] if isinstance(address, tuple) else address
    _note(f"{event} {host}")
    if host not in ("127.0.0.1", "::1", "localhost"):
        raise PermissionError(f"{event} to {host}")


sys.addaudithook(_watch)
_note("watched -")
