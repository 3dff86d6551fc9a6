"""What the registry knows of the running screen reader, and the way to hand it keys."""

import asyncio
import contextlib
from collections.abc import Callable

from dbus_fast import DBusError, Message, MessageFlag, MessageType
from dbus_fast.aio import MessageBus

from ..schema.keys import Key
from ..system.dbus_connection import CALL_FAILED, call, listen, send
from .bus import PREFIX, REGISTRY

EVENTS = REGISTRY, "/org/a11y/atspi/registry"
KEYS = REGISTRY, "/org/a11y/atspi/registry/deviceeventcontroller"
CONTROLLER = PREFIX + "DeviceEventController"
NOTIFY = "NotifyListenersSync"
KEY = "(uiiiisb)"  # the signature that the registry accepts, which is not the one in its XML
PATIENCE = 0.4  # seconds, while the keyboard waits


class ScreenReader:
    """Whichever one is running, if any."""

    def __init__(self, bus: MessageBus) -> None:
        self._bus, self._changed = bus, asyncio.Event()
        self.clients: set[str] = set()  # its names on the bus
        self.hears_announcements = False
        self.needs_keys = False  # Orca 43 gets keys only from apps that pass them on

    @property
    def is_listening(self) -> bool:
        return bool(self.clients)

    async def join(self, bus: MessageBus) -> None:
        def notice(message: Message) -> None:
            if message.message_type == MessageType.SIGNAL and "Listener" in (message.member or ""):
                self.notice_change()

        self._bus = bus
        await listen(bus, f"sender='{REGISTRY}'", notice)
        await self.refresh()

    def notice_change(self) -> None:
        self._changed.set()

    async def refresh(self) -> None:
        if not self._bus.connected:
            self.clients, self.needs_keys = set(), False
        with contextlib.suppress(*CALL_FAILED):
            registered = await call(self._bus, EVENTS, REGISTRY + ".GetRegisteredEvents")
            events = {name.lower() for _, name in registered}

            def listeners(*prefixes: str) -> set[str]:
                return {client for client, name in registered if name.lower().startswith(prefixes)}

            # A magnifier or an on-screen keyboard follows the focus too, but not these.
            self.clients = listeners("object:statechanged") & listeners("window", "object:childrenchanged")
            self.hears_announcements = any(name.startswith("object:announcement") for name in events)
            self.needs_keys = bool(await call(self._bus, KEYS, CONTROLLER + ".GetKeystrokeListeners"))

    async def follow(self, on_change: Callable[[], None]) -> None:
        """Keep up with screen readers that start and stop."""
        while await self._changed.wait():
            await asyncio.sleep(0.2)  # they come by the hundred
            self._changed.clear()
            await self.refresh()
            on_change()

    async def offer(self, key: Key, if_slow: bool = False) -> bool:
        """Whether the screen reader took the key, or `if_slow` when it does not say in time."""
        try:
            return bool(await call(self._bus, KEYS, f"{CONTROLLER}.{NOTIFY}", KEY, _event(key), seconds=PATIENCE))
        except TimeoutError:
            return if_slow
        except DBusError:
            return False

    def tell(self, key: Key) -> None:
        """Pass on a key that it is too late to take."""
        unanswered = MessageFlag.NO_REPLY_EXPECTED
        send(self._bus, Message(*KEYS, CONTROLLER, NOTIFY, flags=unanswered, signature=KEY, body=[_event(key)]))


def _event(key: Key) -> tuple[int, int, int, int, int, str, bool]:
    text = key.text if key.text and not key.name.startswith("KP_") else key.symbol_name
    return int(not key.pressed), key.symbol, key.code, key.mask, key.time % 0x7FFFFFFF + 1, text, bool(key.text)
