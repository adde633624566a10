"""The names by which a server may be reached."""

import ipaddress
import socket

import psutil


def host_names(host: str, address: str) -> list[str]:
    """What to answer to when `--host` resolved to `address`, as written in URLs. The first is for links.

    Never just any name: a web page elsewhere could then point its own name here, and try passwords.
    """
    names = [host]
    if ipaddress.ip_address(address).is_unspecified:
        machine = socket.gethostname()
        names = ["localhost", machine, f"{machine.partition('.')[0]}.local", *_own_addresses()]
    return [f"[{name}]" if ":" in name else name for name in names]


def _own_addresses() -> list[str]:
    return [
        each.address.partition("%")[0]
        for interface in psutil.net_if_addrs().values()
        for each in interface
        if each.family in (socket.AF_INET, socket.AF_INET6)
    ]
