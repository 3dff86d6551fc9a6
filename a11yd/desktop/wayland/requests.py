"""Calls to the desktop's portals, whose answers come later as signals."""

import contextlib
import queue
import secrets
from typing import Any

from dbus_fast import Variant

from ...schema.bus_names import NAME
from ...schema.errors import A11ydError
from ...system.blocking_bus import BlockingBus, CallError, Interface

BUS, PATH = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
STARTING = 25  # seconds for the portals to start
EXPLAINING = 9  # seconds for the user to hear what is about to be asked


class RefusedError(A11ydError):
    """The user, or the portal, said no."""


def portal(name: str) -> Interface:
    return BUS, PATH, f"org.freedesktop.portal.{name}"


class Portals(BlockingBus):
    """One request at a time."""

    def __init__(self) -> None:
        super().__init__()
        self._answers = queue.Queue[tuple[int, dict[str, Any]]]()
        self.listen(
            lambda *answer: self._answers.put(answer), interface="org.freedesktop.portal.Request", member="Response"
        )
        with contextlib.suppress(CallError):  # older portals have no registry
            registry = BUS, PATH, "org.freedesktop.host.portal.Registry"
            self.call(registry, "Register", "sa{sv}", NAME, {}, seconds=STARTING)

    def request(self, name: str, method: str, signature: str, *values: Any, **options: Variant) -> dict[str, Any]:
        """Waits for as long as the user takes."""
        options["handle_token"] = Variant("s", f"a11yd{secrets.token_hex(8)}")
        self.call(portal(name), method, signature + "a{sv}", *values, options, seconds=STARTING)
        while True:
            try:
                code, results = self._answers.get(timeout=5)
            except queue.Empty:
                self.get(portal(name), "version", STARTING)  # raises if the portal has gone
                continue
            if code:
                raise RefusedError(method)
            return {key: variant.value for key, variant in results.items()}

    def open_session(self, name: str) -> str:
        token = Variant("s", f"a11yd{secrets.token_hex(8)}")
        return str(self.request(name, "CreateSession", "", session_handle_token=token)["session_handle"])
