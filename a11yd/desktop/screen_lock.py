"""Whether the screen is locked, as the desktop's screen saver or logind tells."""

import contextlib
import os
from collections.abc import Callable

from dbus_fast import Message, MessageType
from dbus_fast.aio import MessageBus

from ..system.dbus_connection import CALL_FAILED, DAEMON, UNREACHABLE, call, connect, get_property, listen

SAVERS = [f"org.{desktop}.ScreenSaver" for desktop in ("gnome", "freedesktop", "mate", "cinnamon", "xfce")]
LOGIND = "org.freedesktop.login1"
SESSION = f"{LOGIND}.Session"


class ScreenLock:
    """Locked while any of its sources says so."""

    def __init__(self, on_change: Callable[[bool], object]) -> None:
        self._locks: dict[str, bool] = {}
        self._on_change = on_change

    async def follow(self, session: MessageBus) -> None:
        """Returns once the present state is known."""
        await listen(session, "member='ActiveChanged'", self._notice_saver)
        for name in SAVERS:
            with contextlib.suppress(*CALL_FAILED):
                if await call(session, DAEMON, "org.freedesktop.DBus.NameHasOwner", "s", name):
                    self._note(name, await call(session, (name, "/" + name.replace(".", "/")), f"{name}.GetActive"))
        with contextlib.suppress(*UNREACHABLE, *CALL_FAILED):
            await self._follow_logind(await connect(None))

    async def _follow_logind(self, system: MessageBus) -> None:
        own, manager = (LOGIND, "/org/freedesktop/login1/session/auto"), (LOGIND, "/org/freedesktop/login1")
        session_id = os.environ.get("XDG_SESSION_ID") or await get_property(system, own, SESSION, "Id")
        path = await call(system, manager, f"{LOGIND}.Manager.GetSession", "s", session_id)
        await listen(system, f"path='{path}',member='PropertiesChanged'", self._notice_hint)
        self._note(LOGIND, await get_property(system, (LOGIND, path), SESSION, "LockedHint"))

    def _notice_saver(self, message: Message) -> None:
        is_change = message.message_type == MessageType.SIGNAL and message.member == "ActiveChanged"
        if is_change and message.interface in SAVERS:
            self._note(message.interface, any(message.body[:1]))

    def _notice_hint(self, message: Message) -> None:
        if (
            message.member == "PropertiesChanged"
            and message.signature == "sa{sv}as"
            and "LockedHint" in message.body[1]
        ):
            self._note(LOGIND, message.body[1]["LockedHint"].value)

    def _note(self, source: str, is_locked: object) -> None:
        self._locks[source] = bool(is_locked)
        self._on_change(any(self._locks.values()))
