"""Blocking calls on the session bus, for the Wayland code, which the loop and the worker thread both call."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Coroutine
from queue import SimpleQueue
from typing import Any, TypeVar

from dbus_fast import Message, MessageType

from ..schema.bus_names import NO_SESSION, session_address
from ..schema.errors import A11ydError
from .dbus_connection import CALL_FAILED, DAEMON, UNREACHABLE, call, connect, get_property, listen

PATIENCE = 2  # seconds

T = TypeVar("T")
Interface = tuple[str, str, str]  # its bus name, its object's path and its own name


class CallError(A11ydError):
    """A call was refused, or not answered."""


class BlockingBus:
    """A connection with a loop of its own, so that a call from the daemon's loop does not wait for itself."""

    def __init__(self, address: str | None = None) -> None:
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        try:
            self._bus = self._wait(connect(address or session_address(), takes_files=True))
        except UNREACHABLE:
            raise A11ydError(NO_SESSION) from None
        # The next call reports a lost connection. Unless its error is fetched, asyncio prints it too.
        asyncio.run_coroutine_threadsafe(self._bus.wait_for_disconnect(), self._loop)

    def call(self, target: Interface, method: str, signature: str = "", *values: Any, seconds: float = PATIENCE) -> Any:
        """The first value of the reply."""
        return self._wait(call(self._bus, target[:2], f"{target[2]}.{method}", signature, *values, seconds=seconds))

    def ask_bus(self, method: str, signature: str, *values: Any) -> Any:
        return self.call((*DAEMON, DAEMON[0]), method, signature, *values)

    def get(self, target: Interface, name: str, seconds: float = PATIENCE) -> Any:
        return self._wait(get_property(self._bus, target[:2], target[2], name, seconds))

    def listen(self, notice: Callable[..., object], **rule: str) -> None:
        """`notice` gets the values of each signal that matches, on a thread where it may block."""
        signals = SimpleQueue[list[Any]]()

        def keep(message: Message) -> None:
            if message.message_type == MessageType.SIGNAL and all(getattr(message, key) == rule[key] for key in rule):
                signals.put(message.body)

        def pass_on() -> None:
            with contextlib.suppress(RuntimeError):  # the daemon's loop has closed
                while True:
                    notice(*signals.get())

        self._wait(listen(self._bus, ",".join(f"{key}='{value}'" for key, value in rule.items()), keep))
        threading.Thread(target=pass_on, daemon=True).start()

    def _wait(self, work: Coroutine[None, None, T]) -> T:
        try:
            return asyncio.run_coroutine_threadsafe(work, self._loop).result()
        except CALL_FAILED as error:
            raise CallError(str(error) or type(error).__name__) from None
