"""A loopback line to PostgreSQL that can go dead, with neither end being told."""

import socket
import threading
from contextlib import suppress

from sqlalchemy import make_url


class Relay:
    def __init__(self, database_url):
        url = make_url(database_url)
        self._target = (url.host, url.port or 5432)
        self._listener = socket.create_server(("127.0.0.1", 0))
        relayed = url.set(host="127.0.0.1", port=self._listener.getsockname()[1])
        self.url = relayed.render_as_string(hide_password=False)
        self.swallowed = b""
        self._sockets, self._dead = [], threading.Event()

    def go_dead(self):
        """Connections are still accepted, but nothing gets through."""
        self._dead.set()

    def come_back(self):
        """For new connections only, as after a failover."""
        self._dead = threading.Event()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(self._target)
                self._sockets += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(
                        target=self._pass, args=[*pair, self._dead], daemon=True
                    ).start()

    def _pass(self, source, sink, dead):
        with suppress(OSError):
            while data := source.recv(65536):
                if dead.is_set():
                    self.swallowed += data
                else:
                    sink.sendall(data)
            if not dead.is_set():
                sink.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for one in (self._listener, *self._sockets):
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
            one.close()
