"""Where the server listens, and the addresses by which it is reached."""

import errno
import os
import secrets
import socket
from ipaddress import IPv4Address, ip_network
from typing import NamedTuple

from nonoscan.errors import InputError
from nonoscan.web.guard import LOOPBACK_NAMES, Access

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8765
"""The browser keeps saved games by port, so the page comes back on the same one when it can."""

_PORTS_TRIED = 20
_TOKEN_BYTES = 16
_HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""Likeliest first: the last range is where container bridges usually lie."""


class Listener(NamedTuple):
    socket: socket.socket
    access: Access
    urls: tuple[str, ...]
    """The addresses to open, best first, with the token if there is one."""


def listen(host: str | None, port: int | None) -> Listener:
    """Listen on loopback, or with ``host`` on that address behind a new token."""
    listening = _bind(host or LOOPBACK, port)
    address, port = listening.getsockname()[:2]
    if host is None:
        return Listener(listening, Access(), (f"http://{LOOPBACK}:{port}/",))
    names = _names(host, address)
    access = Access(LOOPBACK_NAMES.union(names), secrets.token_urlsafe(_TOKEN_BYTES))
    urls = tuple(f"http://{name}:{port}/?token={access.token}" for name in names)
    return Listener(listening, access, urls)


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the phone's network first."""
    import ifaddr

    found = {
        IPv4Address(entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4
    }
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    usable.sort(key=lambda address: ([address not in home for home in _HOME_NETWORKS], address))
    return list(map(str, usable))


def _names(host: str, address: str) -> list[str]:
    if address == "0.0.0.0":
        return network_addresses() or [LOOPBACK]
    if address == "::":
        return [*network_addresses(), "[::1]"]
    return [f"[{address}]"] if ":" in address else list(dict.fromkeys((address, host.lower())))


def _bind(host: str, port: int | None) -> socket.socket:
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in ports:
        try:
            return socket.create_server(
                (host.strip("[]"), candidate), family=family, dualstack_ipv6=host == "::"
            )
        except (OSError, TypeError, ValueError) as error:
            code = getattr(error, "errno", None)
            if code == errno.EACCES:
                raise InputError(
                    f"can't listen on port {candidate}: {os.strerror(code)}; use one above 1023"
                ) from None
            if code != errno.EADDRINUSE:
                raise InputError(
                    f"can't listen on {host!r}; give --host one of this machine's addresses, "
                    "or no address at all"
                ) from None
    raise InputError(f"port {ports[0]} is in use; choose another with --port")
