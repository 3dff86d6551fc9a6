"""Connections, and calls that cannot hang."""

import asyncio
import os
import socket
from collections.abc import Callable
from typing import Any

from dbus_fast import AuthError, DBusError, ErrorType, InvalidAddressError, Message, MessageType
from dbus_fast.aio import MessageBus

from ..messages import tr
from ..schema.bus_names import NO_SESSION, session_address
from ..schema.errors import A11ydError

PREFIX = "org.a11y.atspi."
ROOT = "/org/a11y/atspi/accessible/root"
REGISTRY = "org.a11y.atspi.Registry"
DAEMON = "org.freedesktop.DBus", "/org/freedesktop/DBus"
UNREACHABLE = (OSError, EOFError, AuthError, InvalidAddressError)
CALL_FAILED = (DBusError, TimeoutError)

Reference = tuple[str, str]  # bus name, object path


async def call(
    bus: MessageBus, target: Reference, method: str, signature: str = "", *body: Any, seconds: float = 1.0
) -> Any:
    """The first value of the reply. `method` is the interface and the member, joined by a dot."""
    interface, _, member = method.rpartition(".")
    message = Message(*target, interface, member, signature=signature, body=list(body))
    try:
        if not bus.connected:
            raise EOFError
        async with asyncio.timeout(seconds):
            reply = await bus.call(message)
    except (EOFError, ConnectionError):
        raise DBusError(ErrorType.DISCONNECTED, "The bus has closed") from None
    if reply.message_type == MessageType.ERROR:
        raise DBusError(reply.error_name or "", reply.body[0] if reply.body else "")
    return reply.body[0] if reply.body else None


def send(bus: MessageBus, message: Message) -> None:
    if bus.connected:
        # A failure shows as a disconnection too.
        bus.send(message).add_done_callback(asyncio.Future.exception)


async def property_of(bus: MessageBus, target: Reference, interface: str, name: str, seconds: float) -> Any:
    arguments = "org.freedesktop.DBus.Properties.Get", "ss", PREFIX + interface, name
    return (await call(bus, target, *arguments, seconds=seconds)).value


async def listen(bus: MessageBus, rule: str, notice: Callable[[Message], None]) -> None:
    """Asks for the signals that match. `notice` gets every message."""
    bus.add_message_handler(notice)
    await call(bus, DAEMON, "org.freedesktop.DBus.AddMatch", "s", f"type='signal',{rule}", seconds=9)


class _PatientSocket:
    """dbus-fast takes a full buffer for a broken connection, and the signals of one large window can fill it."""

    def __init__(self, line: socket.socket) -> None:
        self._line = line

    def send(self, data: memoryview) -> int:
        try:
            return self._line.send(data)
        except BlockingIOError:
            return 0


async def _connect(address: str) -> MessageBus:
    bus = await MessageBus(address).connect()
    writer: Any = bus._writer
    writer.sock = _PatientSocket(writer.sock)
    return bus


async def session_bus() -> MessageBus:
    try:
        return await _connect(session_address())
    except UNREACHABLE:
        raise A11ydError(NO_SESSION) from None


async def accessibility_bus(session: MessageBus) -> MessageBus:
    try:
        launcher = "org.a11y.Bus", "/org/a11y/bus"
        address = os.environ.get("AT_SPI_BUS_ADDRESS") or await call(
            session, launcher, "org.a11y.Bus.GetAddress", seconds=9
        )
        return await _connect(address)
    except (*UNREACHABLE, *CALL_FAILED):
        raise A11ydError(tr("There is no accessibility bus. Install at-spi2-core and log in again.")) from None
