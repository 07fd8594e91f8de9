"""A TCP proxy on loopback that makes a near server look far."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread


@contextmanager
def delay_proxy(target: int, round_trip: float) -> Iterator[int]:
    """Yield a port that leads to `target`. It delays data, and does not limit bandwidth."""

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(round_trip)  # The TCP handshake.
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", target)
        await asyncio.gather(
            _carry(reader, far_writer, round_trip / 2), _carry(far_reader, writer, round_trip / 2)
        )

    async def serve() -> None:
        async with await asyncio.start_server(connect, sock=listener):
            await stopped.wait()

    # asyncio sets TCP_NODELAY only on sockets that name their protocol.
    listener = socket.socket(proto=socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    listener.listen()
    loop, stopped = asyncio.new_event_loop(), asyncio.Event()
    thread = Thread(target=loop.run_until_complete, args=[serve()], daemon=True)
    thread.start()
    try:
        yield listener.getsockname()[1]
    finally:
        loop.call_soon_threadsafe(stopped.set)
        thread.join(timeout=5)


async def _carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, delay: float) -> None:
    now = asyncio.get_running_loop().time
    in_flight: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    async def receive() -> None:
        with suppress(ConnectionError):
            while data := await reader.read(1 << 18):
                in_flight.put_nowait((now() + delay, data))
        in_flight.put_nowait((0, b""))

    async def deliver() -> None:
        while (packet := await in_flight.get())[1]:
            await asyncio.sleep(packet[0] - now())
            if not writer.is_closing():
                writer.write(packet[1])
        writer.close()

    await asyncio.gather(receive(), deliver())
