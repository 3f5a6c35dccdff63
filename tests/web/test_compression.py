import re

import pytest

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("path", ["/nestor/1", "/static/js/page.js", "/record/history.csv"])
async def test_replies_are_gzipped_only_for_those_who_accept_it(me, path):
    plain = await me.get(path, headers={"Accept-Encoding": "identity"})
    assert plain.status_code == 200 and "content-encoding" not in plain.headers
    for accepted in ("gzip", "br, gzip;q=0.5", "deflate;q=0, gzip"):
        reply = await me.get(path, headers={"Accept-Encoding": accepted})
        assert reply.headers["content-encoding"] == "gzip"
        assert "accept-encoding" in reply.headers["vary"].lower()
        assert reply.text[:40] == plain.text[:40]
    for refused in ("gzip;q=0", "gzip; Q=0.000, br", ""):
        reply = await me.get(path, headers={"Accept-Encoding": refused})
        assert "content-encoding" not in reply.headers


async def test_an_event_stream_is_not_gzipped(me, monkeypatch):
    monkeypatch.setattr("app.web.streams._IDLE_SECONDS", -1)
    path = (await me.post("/spanish-monte/tables")).headers["location"]
    stream = await me.get(f"{path}/events", headers={"Accept-Encoding": "gzip"})
    assert "event: rest" in stream.text and "content-encoding" not in stream.headers


async def test_a_page_s_style_sheets_come_as_one_file(me):
    (link,) = re.findall(r'<link rel="stylesheet" href="(.+?)"', (await me.get("/nestor/1")).text)
    folder, _, names = link.removesuffix(".css").rpartition("/")
    parts = [(await me.get(f"{folder}/{name}.css")).text for name in names.split(",")]
    assert "game-nestor" in names and (await me.get(link)).text == "\n".join(parts)
    assert (await me.get(f"{folder}/base,base,base.css")).text == parts[0]
    assert (await me.get(f"{folder}/base,nonsense.css")).status_code == 404
