"""A loopback proxy in front of a test server, which does to each request what it is told."""

import threading
import time
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SIGN_IN = b"<!doctype html><title>Wi-Fi</title><h1>Accept the terms to go on</h1>"
HTML = [("content-type", "text/html")]
# The proxy reads each body whole, streamed or not, and states its length itself.
FRAMING = {"content-length", "transfer-encoding"}


class Proxy:
    """Set `handle` to a function of the request and of `forward`, which asks the server.

    Both return (status, headers, body). If `handle` returns None, the line goes dead.
    """

    def __init__(self, server):
        self.handle = self.faithfully
        proxy = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
                with suppress(OSError):  # the tab has closed
                    if reply := proxy.handle(self, self.forward):
                        self.answer(*reply)

            do_POST = do_GET

            def forward(self):
                headers = {k: v for k, v in self.headers.items() if k.lower() != "accept-encoding"}
                connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
                connection.request(self.command, self.path, self.body, headers)
                with connection.getresponse() as reply:
                    kept = [h for h in reply.getheaders() if h[0].lower() not in FRAMING]
                    return reply.status, kept, reply.read()

            def answer(self, status, headers, body):
                self.send_response_only(status)
                for header in (*headers, ("content-length", len(body))):
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        class Listener(ThreadingHTTPServer):
            request_queue_size = 128

        self._listener = Listener(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._listener.server_port}"

    @staticmethod
    def faithfully(_request, forward):
        return forward()

    def __enter__(self):
        threading.Thread(target=self._listener.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown()
        self._listener.server_close()


def held_up(forward, seconds):
    """Imitates a line on which the request takes that long."""
    time.sleep(seconds)
    return forward()


def late(forward, seconds):
    """Imitates a line on which the reply takes that long."""
    reply = forward()
    time.sleep(seconds)
    return reply


def _cut_short(forward, share):
    status, headers, body = forward()
    return status, headers, body[: int(len(body) * share)]


def _after_the_tab_has_given_up(forward, seconds):
    threading.Timer(seconds, forward).start()


# Each takes `forward` and a number from 0 to 1.
MISCHIEF = {
    "a slow request": lambda forward, n: held_up(forward, n * 0.4),
    "a slow reply": lambda forward, n: late(forward, n * 0.4),
    "a lost request": lambda forward, n: None,
    "a lost reply": lambda forward, n: forward() and None,
    "a request that arrives after its retry": _after_the_tab_has_given_up,
    "a request that arrives twice": lambda forward, n: forward() and forward(),
    "a reply cut short": _cut_short,
    "a garbled reply": lambda forward, n: (200, HTML, forward()[2][::-1]),
    "a sign-in page": lambda forward, n: (200, HTML, SIGN_IN),
    "a sign-in page for a move that got through": lambda f, n: f() and (200, HTML, SIGN_IN),
    "a redirect": lambda forward, n: (302, [("location", "/sign-in")], b""),
    "a 429": lambda forward, n: (429, HTML, b"Slow down"),
    "a 502 for a move that got through": lambda f, n: f() and (502, HTML, b"Bad gateway"),
}


def cut(proxy):
    proxy.handle = lambda request, forward: None


def mend(proxy):
    proxy.handle = proxy.faithfully
