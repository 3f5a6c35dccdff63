"""A real `monte serve`, on a free loopback port."""

import os
import signal
import socket
import subprocess
import sys
import time

import httpx

_AT_ANOTHER_TIME = """
import time
real, ahead = time.time, {} - time.time()
time.time = lambda: real() + ahead
"""
_SERVE = "import runpy; runpy.run_module('app', run_name='__main__')"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, database_url, workers=1, now=None, before="", host=None, **settings):
        """`now` is an aware datetime for its clock to start from. `before` is code to run first."""
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        before += _AT_ANOTHER_TIME.format(now.timestamp()) if now else ""
        program = ["-c", before + _SERVE] if before else ["-m", "app"]
        self.command = [sys.executable, *program, "serve", f"--port={self.port}"]
        self.command += [f"--workers={workers}", *([f"--host={host}"] if host else [])]
        settings = {"database_url": database_url, "rate_limit": "0", **settings}
        self.env = os.environ | {f"MONTE_{key.upper()}": value for key, value in settings.items()}
        self.log = None

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            env=self.env,
            stdout=self.log or subprocess.DEVNULL,
            stderr=self.log,
            start_new_session=True,
        )
        give_up = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < give_up:
            try:
                with self.client() as client:
                    client.get("/healthz").raise_for_status()
                return self
            except httpx.HTTPError:
                time.sleep(0.05)
        self.kill()
        raise RuntimeError("the server did not start")

    def kill(self):
        """As `kill -9` would, workers and all."""
        if self.process.poll() is None:
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
            else:
                self.process.kill()
        self.process.wait()

    def client(self):
        # Plain http needs no certificates, and loading them is slow.
        return httpx.Client(
            base_url=self.url, follow_redirects=True, trust_env=False, timeout=30, verify=False
        )

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(10)
        finally:
            self.kill()
