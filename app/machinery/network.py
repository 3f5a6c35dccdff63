"""This machine's address on its network."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

# Kept for documentation, so nobody has them, and the way to them is the way out of this machine.
_ELSEWHERE = {socket.AF_INET: "198.51.100.1", socket.AF_INET6: "2001:db8::1"}


def own_address(family: socket.AddressFamily) -> str | None:
    """Find the address at which neighbours reach this machine, or None if it is on no network.

    Connecting a datagram socket only looks up a route: no packet is sent.
    """
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((_ELSEWHERE[family], 9))
            address: str = probe.getsockname()[0]
    except OSError:
        return None
    # A link-local IPv6 address needs the name of an interface, which no browser takes.
    return None if is_this_machine(address) or address.startswith("fe80:") else address


def is_this_machine(host: str) -> bool:
    """Whether a name or an address leads every device to itself, as `localhost` does."""
    if address := _parsed(host):
        return address.is_loopback or address.is_unspecified
    return host.lower().rstrip(".").rpartition(".")[2] == "localhost"


def is_every_address(host: str) -> bool:
    """Whether a server that listens on this host listens on all of the machine's addresses."""
    address = _parsed(host)
    return address.is_unspecified if address else not host


def http_address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _parsed(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
