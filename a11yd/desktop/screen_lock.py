"""Whether the screen is locked, as the desktop's screen saver or logind tells."""

import contextlib
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from ..schema.errors import A11ydError
from ..system.blocking_bus import Session

SAVERS = ("org.gnome", "org.freedesktop", "org.mate", "org.cinnamon", "org.xfce")
LOGIND = "org.freedesktop.login1"


class ScreenLock:
    def __init__(self, session: Session, on_change: Callable[[], object]) -> None:
        """`on_change` is called on another thread."""
        self._locks: dict[str, bool] = {}
        self._on_change = on_change
        for name in (f"{desktop}.ScreenSaver" for desktop in SAVERS):
            session.listen(partial(self._note, name), interface=name, member="ActiveChanged")
            with contextlib.suppress(A11ydError):
                if session.ask_bus("NameHasOwner", "s", name):
                    self._locks[name] = session.call((name, "/" + name.replace(".", "/"), name), "GetActive")
        with contextlib.suppress(A11ydError):
            system = Session("SYSTEM")
            own = LOGIND, "/org/freedesktop/login1/session/auto", f"{LOGIND}.Session"
            manager = LOGIND, "/org/freedesktop/login1", f"{LOGIND}.Manager"
            path = system.call(manager, "GetSession", "s", os.environ.get("XDG_SESSION_ID") or system.get(own, "Id"))
            system.listen(self._note_hint, path=path, member="PropertiesChanged")
            self._locks[LOGIND] = system.get((LOGIND, path, own[2]), "LockedHint")

    @property
    def is_locked(self) -> bool:
        return any(self._locks.copy().values())

    def _note_hint(self, interface: str, changes: dict[str, Any], *_: object) -> None:
        if "LockedHint" in changes:
            self._note(LOGIND, changes["LockedHint"][1])

    def _note(self, source: str, is_locked: object = False) -> None:
        self._locks[source] = bool(is_locked)
        self._on_change()
