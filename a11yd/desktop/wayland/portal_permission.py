"""The user's permission to see the screen and to click: one RemoteDesktop session that carries a ScreenCast."""

import contextlib
import json
import threading
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from dbus_fast import Variant
from platformdirs import user_state_path

from ...messages import tr
from ...schema.errors import A11ydError
from ...schema.geometry import Box
from ...system import files
from ...system.blocking_bus import CallError
from .requests import BUS, EXPLAINING, STARTING, Portals, RefusedError, portal

VERSION = 1
KEYBOARD_AND_POINTER, MONITORS, UNTIL_REVOKED = 3, 1, 2
SETTLING = 0.5  # seconds for the compositor to tell of a change of monitors
RESTORING = 3  # seconds; after that, a stored permission has not sufficed, and a dialog is up
EXPLANATION = tr(
    "Your desktop will now ask whether a11yd may see the screen and click. It needs that to read this kind of window. "
    "Select each monitor with Space or Enter, turn on Allow remote interaction, and choose Share."
)
WAITING = tr("a11yd is waiting for permission to see the screen.")
AGAIN = tr("a11yd now reads only X11 windows. To be asked again, use the command that recognises the window.")


class Permission(NamedTuple):
    """A session that the user has granted."""

    session: str
    nodes: dict[Box, int]  # PipeWire's, by monitor
    monitors: object


def token_file() -> Path:
    return user_state_path("a11yd") / "portal.json"


class PortalPermission:
    """Asks for a session, and keeps it."""

    def __init__(
        self, say: Callable[[str], object], on_change: Callable[[], object], monitors: Callable[[], object]
    ) -> None:
        self._say, self._on_change, self._monitors = say, on_change, monitors
        self._granted: Permission | None = None
        self._refusal = ""
        self._asking: threading.Thread | None = None
        self._has_explained = False

    @cached_property
    def portals(self) -> Portals:
        return Portals()

    @property
    def current(self) -> Permission:
        if granted := self._granted:
            return granted
        raise A11ydError(self._refusal or WAITING)

    def obtain(self, even_if_refused: bool = False) -> Permission:
        """Waits only for a stored permission, and not for a dialog."""
        if (granted := self._granted) and granted.monitors != self._monitors():
            self.drop()
        if not self._granted and (even_if_refused or not self._refusal):
            if not (self._asking and self._asking.is_alive()):
                self._refusal, self._has_explained = "", False
                self._asking = threading.Thread(target=self._ask, daemon=True)
                self._asking.start()
            deadline = time.monotonic() + STARTING
            while self._asking.is_alive() and not self._has_explained and time.monotonic() < deadline:
                self._asking.join(0.05)
            if self._has_explained and not self._granted:
                raise A11ydError  # with no words, since the explanation is being spoken
        return self.current

    def drop(self, for_good: bool = False) -> None:
        """So that the next need asks anew, as for other monitors."""
        if for_good:
            token_file().unlink(missing_ok=True)
        if granted := self._granted:
            self._granted = None
            with contextlib.suppress(CallError):
                self.portals.call((BUS, granted.session, "org.freedesktop.portal.Session"), "Close")

    def _ask(self) -> None:
        try:
            self._granted = self._negotiate()
        except RefusedError:
            self._end(tr("Permission was refused. {rest}", rest=AGAIN))
        except CallError as error:
            self._end(tr("The desktop's portal failed: {cause}. {rest}", cause=error, rest=AGAIN))
        if self._has_explained and self._granted:
            self._on_change()

    def _negotiate(self) -> Permission:
        portals, token = self.portals, _stored_token()
        can_persist = portals.get(portal("RemoteDesktop"), "version", STARTING) >= 2
        session = portals.open_session("RemoteDesktop")
        lasting = {"persist_mode": Variant("u", UNTIL_REVOKED)} | (
            {"restore_token": Variant("s", token)} if token else {}
        )
        devices = {"types": Variant("u", KEYBOARD_AND_POINTER), **(lasting if can_persist else {})}
        portals.request("RemoteDesktop", "SelectDevices", "o", session, **devices)
        portals.request(
            "ScreenCast", "SelectSources", "o", session, types=Variant("u", MONITORS), multiple=Variant("b", True)
        )
        late = threading.Timer(RESTORING, self._explain)
        if token and can_persist:
            late.start()
        else:
            self._explain()
            time.sleep(EXPLAINING)
        try:
            results = portals.request("RemoteDesktop", "Start", "os", session, "")
        finally:
            late.cancel()
        _store_token(results.get("restore_token", ""))
        nodes = {
            Box(*(facts["position"].value if "position" in facts else (0, 0)), *facts["size"].value): node
            for node, facts in results.get("streams", ())
        }
        if not nodes:
            raise RefusedError("")
        if results.get("devices") != KEYBOARD_AND_POINTER:
            self._say(tr("a11yd may see the screen, but not click. It will read, and click nothing."))
        portals.listen(lambda *_: self._closed(session), path=session, member="Closed")
        return Permission(session, nodes, self._monitors())

    def _explain(self) -> None:
        self._say(EXPLANATION)
        self._has_explained = True

    def _closed(self, session: str) -> None:
        """A change of monitors, or the lock screen, closes it too. That is no refusal, so the next need asks anew."""
        time.sleep(SETTLING)
        if (granted := self._granted) is None or granted.session != session:
            return
        if granted.monitors != self._monitors():
            self._granted = None
        else:
            self._end(tr("Screen sharing was stopped. {rest}", rest=AGAIN))

    def _end(self, words: str) -> None:
        self._granted, self._refusal = None, words
        if self._has_explained or not (self._asking and self._asking.is_alive()):
            self._say(words)


def _stored_token() -> str:
    with contextlib.suppress(A11ydError, ValueError, KeyError, TypeError):  # then the user is asked again
        return str(json.loads(files.read(token_file()) or "")["restore_token"])
    return ""


def _store_token(token: str) -> None:
    if token:
        with contextlib.suppress(A11ydError):
            files.write(token_file(), json.dumps({"version": VERSION, "restore_token": token}))
