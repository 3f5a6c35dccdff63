"""A loopback relay that is as slow as a phone's line.

Unlike a browser's own throttling, it slows what a service worker fetches too.
"""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress

from tests.servers import free_port

PACKET = 1460  # bytes


class _Direction:
    """One way of the line. All connections share its speed."""

    def __init__(self, delay, bytes_a_second):
        self.delay, self.bytes_a_second, self.free_at = delay, bytes_a_second, 0

    async def carry(self, reader, writer):
        with suppress(OSError):
            while packet := await reader.read(PACKET):
                sending = len(packet) / self.bytes_a_second
                self.free_at = max(self.free_at, time.monotonic()) + sending
                wait = self.free_at - time.monotonic()
                asyncio.get_running_loop().call_at(
                    self.free_at + self.delay, _write, writer, packet
                )
                await asyncio.sleep(wait - 2 * sending)  # so that connections take turns
        await asyncio.sleep(2 * self.delay)
        writer.close()


def _write(writer, packet):
    if not writer.is_closing():
        writer.write(packet)


@contextmanager
def slow_line(server, round_trip, bits_a_second=1_600_000):
    """Yields the address of the server at the far end of such a line."""
    up, down = (_Direction(round_trip / 2, bits_a_second / 8) for _ in range(2))

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        with suppress(asyncio.CancelledError):  # the benchmark is over
            await asyncio.gather(up.carry(reader, far_writer), down.carry(far_reader, writer))

    port, listening, done = free_port(), threading.Event(), threading.Event()

    async def serve():
        listener = await asyncio.start_server(relay, "127.0.0.1", port)
        listening.set()
        await asyncio.to_thread(done.wait)
        listener.close()

    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    listening.wait()
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        done.set()
        thread.join()
