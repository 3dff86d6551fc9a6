"""Connections to D-Bus, and calls that cannot hang."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

from dbus_fast import AuthError, BusType, DBusError, ErrorType, InvalidAddressError, Message, MessageType
from dbus_fast.aio import MessageBus

from ..schema.bus_names import NO_SESSION, session_address
from ..schema.errors import A11ydError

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
    if reply.signature == "h":
        return reply.unix_fds[reply.body[0]]
    return reply.body[0] if reply.body else None


def send(bus: MessageBus, message: Message) -> None:
    if bus.connected:
        # A failure shows as a disconnection too.
        bus.send(message).add_done_callback(asyncio.Future.exception)


async def get_property(bus: MessageBus, target: Reference, interface: str, name: str, seconds: float = 1.0) -> Any:
    return (
        await call(bus, target, "org.freedesktop.DBus.Properties.Get", "ss", interface, name, seconds=seconds)
    ).value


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


async def connect(address: str | None, takes_files: bool = False) -> MessageBus:
    """With no address, to the system bus."""
    bus = await MessageBus(address, BusType.SYSTEM, negotiate_unix_fd=takes_files).connect()
    writer: Any = bus._writer
    writer.sock = _PatientSocket(writer.sock)
    return bus


async def session_bus() -> MessageBus:
    try:
        return await connect(session_address())
    except UNREACHABLE:
        raise A11ydError(NO_SESSION) from None
