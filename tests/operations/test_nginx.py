"""The nginx set-up in docs/hosting.md, as it is written there."""

import re
import shutil
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.operations.traffic import tables_from, wait_until
from tests.servers import Server, free_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX, reason="the proxy test needs nginx and openssl")


@pytest.fixture
def visitor(sqlite_url, tmp_path):
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=monte -addext subjectAltName=IP:127.0.0.1"
    )
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(
        ["openssl", *certificate.split(), *files], cwd=tmp_path, check=True, capture_output=True
    )
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
    port = free_port()
    # So tight that each address may make one new player.
    with Server(sqlite_url, rate_limit="0.001") as server:
        site = re.search(r"```nginx\n(.+?)```", manual, re.S)[1]
        site = site.replace("443", f"127.0.0.1:{port}").replace("http://127.0.0.1:8000", server.url)
        site = site.replace("/etc/ssl/monte", str(tmp_path))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; pid nginx.pid; events {}"
            f"http {{ access_log access.log; {folders} {site} }}"
        )
        nginx = subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"])
        try:
            wait_until((tmp_path / "nginx.pid").exists, 20)
            trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            yield lambda address, **headers: httpx.Client(
                base_url=f"https://127.0.0.1:{port}",
                transport=httpx.HTTPTransport(verify=trust, local_address=address),
                headers={"Origin": f"https://127.0.0.1:{port}", **headers},
                trust_env=False,
                timeout=15,
            )
        finally:
            nginx.terminate()
            nginx.wait()


def test_links_cookies_addresses_and_streams_behind_nginx(visitor, tmp_path):
    me = visitor("127.0.0.2")
    page = me.get("/monte-carlo/1")
    assert f'content="{page.url}"' in page.text
    assert page.headers["set-cookie"].endswith("; Secure")

    path = me.post("/spanish-monte/tables", data={"bots": 3}).headers["location"]
    with me.stream("GET", f"{path}/events") as stream:
        events = tables_from(stream)
        next(events)
        me.post(f"{path}/actions", data={"action": "cut"})
        assert next(events)["data-phase"] == "bets"

    def first_move(client):
        return client.post("/monte-carlo/1/moves", data={"move": "7H-7C"}).status_code

    assert first_move(visitor("127.0.0.2", **{"X-Forwarded-For": "127.0.0.9"})) == 429
    assert first_move(visitor("127.0.0.3")) == 303
    assert me.cookies["monte"] not in (tmp_path / "access.log").read_text()
