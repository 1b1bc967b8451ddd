"""Carries UDP between one guest and a host on loopback, 100 ms late each way, and drops one packet in ten.

It prints two free ports: its own, and one for the host to listen on. When it is stopped it prints how many
packets it carried and dropped.
"""

import asyncio
import random
import signal
import socket
from typing import Any, cast

LOOPBACK = "127.0.0.1"
DELAY = 0.1
LOSS = 0.1


class Relay(asyncio.DatagramProtocol):
    def __init__(self, host: tuple[str, int]) -> None:
        self.host = host
        self.guest: tuple[str, int] | None = None
        self.luck = random.Random(1)
        self.carried = self.dropped = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.DatagramTransport, transport)

    def datagram_received(self, data: bytes, addr: tuple[Any, int]) -> None:
        if addr != self.host:
            self.guest = addr
        if self.luck.random() < LOSS:
            self.dropped += 1
            return
        self.carried += 1
        to = self.guest if addr == self.host else self.host
        asyncio.get_running_loop().call_later(DELAY, self.transport.sendto, data, to)


async def main() -> None:
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    loop.add_signal_handler(signal.SIGTERM, stopped.set)
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((LOOPBACK, 0))
        host = probe.getsockname()
        transport, relay = await loop.create_datagram_endpoint(
            lambda: Relay(host), local_addr=(LOOPBACK, 0)
        )
    print(transport.get_extra_info("sockname")[1], host[1], flush=True)
    await stopped.wait()
    print("carried", relay.carried, "dropped", relay.dropped)


asyncio.run(main())
