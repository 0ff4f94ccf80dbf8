"""Where the server listens, and the addresses by which it is reached."""

import errno
import os
import socket
from collections.abc import Callable
from ipaddress import IPv4Address, ip_network
from typing import NamedTuple

from nonoscan.errors import InputError
from nonoscan.web.guard import LOOPBACK_NAMES, Access

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8765
"""A bookmark has the port in it, so the page comes back on the same one when it can."""

_PORTS_TRIED = 20
_REACH_LOOPBACK = (LOOPBACK, "0.0.0.0", "::")
_HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""Likeliest first: the last range is where container bridges usually lie."""


class Listener(NamedTuple):
    sockets: list[socket.socket]
    access: Access
    urls: tuple[str, ...]
    """The addresses to open, with the token: the best for a phone first, and loopback last."""


def listen(host: str | None, port: int | None, token: Callable[[], str]) -> Listener:
    """Listen on loopback, and with ``host`` also on that address, all behind the token."""
    sockets = _bind(host or LOOPBACK, port)
    address, port = sockets[0].getsockname()[:2]
    names = [name for name in _names(host or LOOPBACK, address) if name != LOOPBACK]
    access = Access(token, LOOPBACK_NAMES.union(names), guards_all=host is not None)
    urls = tuple(f"http://{name}:{port}/?token={token()}" for name in (*names, LOOPBACK))
    return Listener(sockets, access, urls)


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
        return network_addresses()
    if address == "::":
        return [*network_addresses(), "[::1]"]
    return [f"[{address}]"] if ":" in address else list(dict.fromkeys((address, host.lower())))


def _bind(host: str, port: int | None) -> list[socket.socket]:
    """A port can fail in several ways. Windows reserves ranges, and denies permission for them."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    codes = []
    for candidate in ports:
        try:
            return _sockets(host, candidate)
        except (OSError, TypeError, ValueError) as error:
            codes.append(getattr(error, "errno", None))
    if port is None and {errno.EADDRINUSE, errno.EACCES}.intersection(codes):
        raise InputError(f"no port from {ports[0]} to {ports[-1]} is free; choose one with --port")
    if codes[0] == errno.EADDRINUSE:
        raise InputError(f"port {port} is in use; choose another with --port")
    if codes[0] == errno.EACCES:
        cause = os.strerror(errno.EACCES).lower()
        raise InputError(f"can't listen on port {port}: {cause}; choose another, above 1023")
    raise InputError(
        f"can't listen on {host!r}; give --host one of this machine's addresses, "
        "or no address at all"
    )


def _sockets(host: str, port: int) -> list[socket.socket]:
    """One on the host, and one on loopback if the first can't be reached there."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    first = socket.create_server(
        (host.strip("[]"), port), family=family, dualstack_ipv6=host == "::"
    )
    address, port = first.getsockname()[:2]
    if address in _REACH_LOOPBACK:
        return [first]
    try:
        return [first, socket.create_server((LOOPBACK, port))]
    except OSError:
        first.close()
        raise
