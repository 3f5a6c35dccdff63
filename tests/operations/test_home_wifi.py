"""Serving on all addresses: what is printed, and the links that the host's own screen makes."""

import io
import os
import re
import socket
import sys
from unittest.mock import MagicMock

import httpx
import pytest
import segno

from app.cli import main
from app.machinery.network import own_address
from tests.servers import Server

HOME = "192.168.1.20"
LINK = f"http://{HOME}:"
# For each half block, whether its upper and its lower half have the colour of the text.
INKED = {"█": (1, 1), "▀": (1, 0), "▄": (0, 1), " ": (0, 0)}
IS_DARK = {"16": 1, "231": 0}


@pytest.fixture
def printed(monkeypatch, sqlite_url):
    """What `monte serve` prints to a pipe, on a machine with these addresses."""

    def serve(host, ipv4=None, ipv6=None, encoding="utf-8", **settings):
        addresses = {socket.AF_INET: ipv4, socket.AF_INET6: ipv6}
        pipe = io.TextIOWrapper(io.BytesIO(), encoding)
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", {"MONTE_DATABASE_URL": sqlite_url, **settings})
            patch.setattr("app.commands.serve.own_address", addresses.get)
            patch.setattr("uvicorn.run", lambda *_, **__: None)
            patch.setattr(sys, "stdout", pipe)
            main(["serve", "--port=0", f"--host={host}"])
            serve.for_workers = os.environ.get("MONTE_NETWORK_ADDRESS")
        return pipe.buffer.getvalue().decode(encoding)

    return serve


def dark_squares(text):
    """Reads the code as a camera would. Only colours that the text itself sets count."""
    rows = []
    for line in text.splitlines():
        if found := re.fullmatch(r"\x1b\[38;5;(\d+);48;5;(\d+)m(.+)\x1b\[0m", line):
            ink, paper, blocks = found.groups()
            rows += [
                [IS_DARK[ink if INKED[block][half] else paper] for block in blocks]
                for half in (0, 1)
            ]
        elif squares := re.findall(r"\x1b\[48;5;(\d+)m  ", line):
            rows.append([IS_DARK[colour] for colour in squares])
    return rows[: len(rows[0])] if rows else []


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252", "ascii"])
def test_the_network_address_is_printed_with_its_code(printed, encoding):
    text = printed("0.0.0.0", HOME, encoding=encoding)
    link = text.splitlines()[0].removeprefix("Monte is at ")
    assert link.startswith(LINK)
    assert dark_squares(text) == list(map(list, segno.make_qr(link).matrix_iter(border=4)))
    assert f"Open {link} on this computer too" in text
    assert printed.for_workers == HOME


def test_ipv4_is_preferred_and_ipv6_named_only_if_it_is_served(printed):
    assert printed("::", HOME, "fd00::2").startswith(f"Monte is at {LINK}")
    assert printed("::", None, "fd00::2").startswith("Monte is at http://[fd00::2]:")
    assert "fd00" not in printed("0.0.0.0", None, "fd00::2")


def test_with_no_network_it_says_so(printed):
    text = printed("0.0.0.0")
    assert text.startswith("Monte is at http://127.0.0.1:")
    assert "has no network address" in text
    assert (dark_squares(text), printed.for_workers) == ([], None)


def test_the_setting_replaces_the_address_that_is_found(printed):
    assert printed("0.0.0.0", "10.8.0.2", MONTE_NETWORK_ADDRESS=HOME).count(LINK) == 2
    in_docker = printed("0.0.0.0", "172.17.0.2", MONTE_NETWORK_ADDRESS="none")
    assert "172.17" not in in_docker and "container" in in_docker
    assert (dark_squares(in_docker), printed.for_workers) == ([], "none")


def test_a_server_for_this_machine_alone_names_no_other_address(printed):
    assert HOME not in printed("127.0.0.1", HOME, MONTE_NETWORK_ADDRESS=HOME)
    assert printed.for_workers == "none"


@pytest.mark.parametrize(
    ("source", "address"),
    [(HOME, HOME), ("0.0.0.0", None), ("127.0.0.1", None), ("fe80::1", None), (OSError, None)],
)
def test_the_address_is_that_of_the_route_out_and_nothing_is_sent(monkeypatch, source, address):
    probe = MagicMock(spec=["connect", "getsockname"])
    probe.connect.side_effect = source if source is OSError else None
    probe.getsockname.return_value = source, 50_000
    make = MagicMock()
    make.return_value.__enter__.return_value = probe
    monkeypatch.setattr(socket, "socket", make)
    assert own_address(socket.AF_INET) == address
    make.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)


def shared(reply):
    return re.search(r'id="(?:share|private)-link" value="([^"]+)"', reply.text)[1]


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
@pytest.mark.parametrize("workers", [1, 2])
def test_every_link_from_the_host_s_screen_names_the_network(sqlite_url, host, workers):
    with Server(sqlite_url, workers, host=host, network_address=HOME) as server:
        client, home = server.client(), f"{LINK}{server.port}"
        client.post("/monte-carlo/1/moves", data={"move": "7H-7C"})
        for page in (
            client.get("/monte-carlo/1"),
            client.post("/monte-carlo/1/challenge"),
            table := client.post("/spanish-monte/tables"),
        ):
            assert shared(page) == home + page.url.path
        assert shared(client.post("/record/link")).startswith(f"{home}/private-link")
        code = f"{table.url.path}/qr.svg"
        on_a_phone = client.get(code, headers={"Host": home.removeprefix("http://")})
        assert client.get(code).raise_for_status().text == on_a_phone.text
        if host == "::":
            over_ipv6 = httpx.get(f"http://[::1]:{server.port}/monte-carlo/1", trust_env=False)
            assert shared(over_ipv6) == f"{home}/monte-carlo/1"


def test_only_the_host_s_own_screen_gets_another_address_than_it_asked_for(sqlite_url):
    with Server(sqlite_url, host="0.0.0.0", network_address=HOME) as server:

        def origin(host, **headers):
            page = server.client().get("/monte-carlo/1", headers={"Host": host, **headers})
            return shared(page).removesuffix("/monte-carlo/1")

        for name in (
            "localhost",
            "LOCALHOST:81",
            "127.0.0.1:81",
            "[::1]",
            "[::1]:81",
            "0.0.0.0:81",
        ):
            assert origin(name) == f"{LINK}{server.port}"
        for name in ("monte.example.org", "localhost.example.org", "10.0.0.7:81", "[fd00::2]:81"):
            assert origin(name) == f"http://{name}"
        assert origin("localhost", **{"X-Forwarded-Proto": "https"}) == "https://localhost"
        # As through a container's published port.
        assert origin("localhost:81", **{"X-Forwarded-For": "172.17.0.1"}) == "http://localhost:81"
