"""The nginx set-up in docs/hosting.md, as it is written there."""

import re
import shutil
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

import httpx
import pytest

from app.machinery import open_files
from tests.operations.traffic import blocks_in_manual, tables_from, wait_until
from tests.servers import Server, free_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
NAME = "monte.example.org"
pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("openssl")),
    reason="nginx and openssl (apt install nginx-light openssl)",
)


class Site(NamedTuple):
    port: int
    plain_port: int
    trust: ssl.SSLContext

    def visitor(self, address, **headers):
        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.port}",
            transport=httpx.HTTPTransport(verify=self.trust, local_address=address),
            headers={"Host": NAME, "Origin": f"https://{NAME}", **headers},
            trust_env=False,
            timeout=15,
        )

    def connect(self, session=None):
        """Opens a socket whose TLS handshake is still to be made."""
        line = socket.create_connection(("127.0.0.1", self.port), timeout=120)
        return self.trust.wrap_socket(
            line, server_hostname="127.0.0.1", do_handshake_on_connect=False, session=session
        )


def ask_for(line, path):
    line.sendall(f"GET {path} HTTP/1.1\r\nHost: {NAME}\r\n\r\n".encode())


def status_from(line):
    return int(line.recv(len("HTTP/1.1 200")).split()[1])


@pytest.fixture
def rate_limit():
    return "1"


@pytest.fixture
def site(sqlite_url, tmp_path, rate_limit):
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    certificate += " -subj /CN=monte -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(
        ["openssl", *certificate.split(), *files], cwd=tmp_path, check=True, capture_output=True
    )
    open_files.raise_limit()
    port, plain_port = free_port(), free_port()
    with Server(sqlite_url, rate_limit=rate_limit) as server:
        servers, main = blocks_in_manual("nginx")
        ports = {"443": port, "80": plain_port}
        servers = re.sub(r"listen (\d+)", lambda m: f"listen 127.0.0.1:{ports[m[1]]}", servers)
        servers = servers.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
        servers = servers.replace("/etc/ssl/monte", str(tmp_path))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; {main}"
            # On a busy machine, the first of a crowd waits long for the last to connect.
            f"http {{ access_log access.log; client_header_timeout 10m; {folders} {servers} }}"
        )
        # With the limit on open files that systemd gives it.
        command = ["sh", "-c", 'ulimit -Sn 1024; exec "$@"', "sh", NGINX, "-p", tmp_path]
        nginx = subprocess.Popen([*command, "-c", "nginx.conf", "-e", "error.log"])
        try:
            wait_until((tmp_path / "nginx.pid").exists, 20)
            yield Site(
                port, plain_port, ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            )
        finally:
            nginx.terminate()
            nginx.wait()


@pytest.mark.parametrize("rate_limit", ["0.001"])  # each address may make one new player
def test_links_cookies_addresses_and_streams_behind_nginx(site, tmp_path):
    me = site.visitor("127.0.0.2")
    page = me.get("/monte-carlo/1")
    assert f'content="https://{NAME}/monte-carlo/1"' in page.text
    assert page.headers["set-cookie"].endswith("; Secure")

    path = me.post("/spanish-monte/tables", data={"bots": 3}).headers["location"]
    with me.stream("GET", f"{path}/events") as stream:
        events = tables_from(stream)
        next(events)
        me.post(f"{path}/actions", data={"action": "cut"})
        assert next(events)["data-phase"] == "bets"

    def first_move(client):
        return client.post("/monte-carlo/1/moves", data={"move": "7H-7C"}).status_code

    assert first_move(site.visitor("127.0.0.2", **{"X-Forwarded-For": "127.0.0.9"})) == 429
    assert first_move(site.visitor("127.0.0.3")) == 303
    assert me.cookies["monte"] not in (tmp_path / "access.log").read_text()


def test_other_names_lead_to_the_one_address(site):
    secure, plain = f"https://127.0.0.1:{site.port}", f"http://127.0.0.1:{site.plain_port}"
    for start, name in ((secure, f"www.{NAME}"), (secure, "old.test"), (plain, NAME)):
        reply = site.visitor("127.0.0.1", Host=name).get(f"{start}/nestor/7?pick=7H")
        assert reply.headers["location"] == f"https://{NAME}/nestor/7?pick=7H"
        assert "set-cookie" not in reply.headers


def test_a_crowd_of_visits_and_streams_gets_through(site):
    table = site.visitor("127.0.0.1").post("/spanish-monte/tables").headers["location"]
    paths = [f"{table}/events"] * 600 + ["/monte-carlo/new"] * 2000
    # The crowd resumes one TLS session, since full handshakes would take most of the test's time.
    with site.connect() as first:
        ask_for(first, "/healthz")
        assert status_from(first) == 200
        session = first.session
    # All are connected before any asks, and none hangs up until all have their answers.
    with ExitStack() as stack:
        lines = [stack.enter_context(site.connect(session)) for _ in paths]
        with ThreadPoolExecutor(32) as threads:
            list(threads.map(ssl.SSLSocket.do_handshake, lines))
        for line, path in zip(lines, paths, strict=True):
            ask_for(line, path)
        assert list(map(status_from, lines)) == [200] * 600 + [303] * 2000
