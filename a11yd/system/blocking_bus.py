"""A connection to a bus for blocking calls from any thread, with a thread of its own for signals."""

import contextlib
import queue
import threading
from collections.abc import Callable
from typing import Any

from jeepney import DBusAddress, MatchRule, MessageType, message_bus, new_method_call
from jeepney.io.common import RouterClosed
from jeepney.io.threading import DBusRouter, open_dbus_connection
from jeepney.low_level import HeaderFields

from ..schema import bus_names
from ..schema.errors import A11ydError

PATIENCE = 2  # seconds

Target = tuple[str, str, str]  # bus name, path, interface


class CallError(A11ydError):
    pass


class _Router(DBusRouter):  # type: ignore[misc]
    def _receiver(self) -> None:
        with contextlib.suppress(ConnectionError):  # the next call reports that
            super()._receiver()


class Session:
    def __init__(self, address: str | None = None) -> None:
        try:
            self._router = _Router(open_dbus_connection(address or bus_names.session_address(), enable_fds=True))
        except (OSError, RuntimeError, ValueError):
            raise A11ydError(bus_names.NO_SESSION) from None
        self.name: str = self._router.unique_name

    def call(self, target: Target, method: str, signature: str = "", *values: Any, seconds: float = PATIENCE) -> Any:
        """The first value of the reply."""
        message = new_method_call(DBusAddress(target[1], target[0], target[2]), method, signature or None, values)
        try:
            reply = self._router.send_and_get_reply(message, timeout=seconds)
        except (TimeoutError, RouterClosed, OSError) as error:
            raise CallError(f"{target[0]}: {type(error).__name__}") from None
        if reply.header.message_type == MessageType.error:
            raise CallError(reply.body[0] if reply.body else reply.header.fields[HeaderFields.error_name])
        return reply.body[0] if reply.body else None

    def ask_bus(self, method: str, signature: str, *values: Any) -> Any:
        return self.call(
            (message_bus.bus_name, message_bus.object_path, message_bus.interface), method, signature, *values
        )

    def get(self, target: Target, name: str, seconds: float = PATIENCE) -> Any:
        properties = *target[:2], "org.freedesktop.DBus.Properties"
        return self.call(properties, "Get", "ss", target[2], name, seconds=seconds)[1]

    def listen(self, notice: Callable[..., object], **rule: str) -> None:
        """`notice` gets the values of each signal that matches, on another thread."""
        match, signals = MatchRule(type="signal", **rule), queue.Queue[Any]()
        self._router.filter(match, queue=signals)
        self.ask_bus("AddMatch", "s", match.serialise())

        def pass_on() -> None:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                while True:
                    notice(*signals.get().body)

        threading.Thread(target=pass_on, daemon=True).start()
