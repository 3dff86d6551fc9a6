"""Keys through the GlobalShortcuts portal. It gives no plain keys, so browsing has its keys with Super and Alt."""

import contextlib
import threading
import time
from collections.abc import Callable, Collection
from pathlib import Path

from dbus_fast import Variant
from platformdirs import user_state_path

from ...messages import tr
from ...schema.errors import A11ydError
from ...system import files
from .protocols import MAY_REPEAT
from .requests import EXPLAINING, STARTING, Portals, RefusedError, portal

BROWSING = ("Down", "Up", "Left", "Right", "Home", "End", "Return")
TRIGGERS = {"Super": "LOGO", "Control": "CTRL", "Alt": "ALT", "Shift": "SHIFT"}
RELEASING = 0.6  # seconds to let go of Super and Alt, which would turn a click into a drag of the window
LONGEST_REPEAT = 0.7  # seconds before a held key repeats; the portal does not tell a repeat from a press
BOUNCE = 0.03  # seconds; GNOME 48 can report one press twice


def asked_file() -> Path:
    return user_state_path("a11yd") / "shortcuts-asked"


class Shortcuts:
    """The Hotkeys of other portal desktops."""

    def __init__(self, say: Callable[[str], object]) -> None:
        self._say = say
        self._binding: threading.Thread | None = None
        self._last = "", 0.0

    def listen(self, on_chord: Callable[[str], object]) -> None:
        self._on_chord = on_chord

    def hold(self, chords: Collection[str], is_leased: bool) -> Collection[str]:
        """The desktop takes one list for good, so it is made from the first that has the keys that work anywhere."""
        if chords and not self._binding:
            triggers = {chord: chord for chord in chords if chord.count("+") > 1} | {
                key: f"Super+Alt+{key}" for key in BROWSING
            }
            self._binding = threading.Thread(target=self._bind, args=[triggers], daemon=True)
            self._binding.start()
        return ()

    def _bind(self, triggers: dict[str, str]) -> None:
        try:
            portals = Portals()
            portals.get(portal("GlobalShortcuts"), "version", STARTING)
            session = portals.open_session("GlobalShortcuts")
            portals.listen(self._pressed, interface=portal("GlobalShortcuts")[2], member="Activated")
            if not asked_file().exists():
                self._say(tr("Your desktop will now ask whether a11yd may have the shortcuts that control it."))
                time.sleep(EXPLAINING)
                files.write(asked_file(), "")
            shortcuts = [
                (
                    chord,
                    {
                        "description": Variant("s", f"a11yd {chord}"),
                        "preferred_trigger": Variant("s", _written(trigger)),
                    },
                )
                for chord, trigger in triggers.items()
            ]
            with contextlib.suppress(RefusedError):  # GNOME 48 reports that even where the keys work
                portals.request("GlobalShortcuts", "BindShortcuts", "oa(sa{sv})s", session, shortcuts, "")
            if not portals.request("GlobalShortcuts", "ListShortcuts", "o", session).get("shortcuts"):
                raise RefusedError("")
        except A11ydError:
            self._say(tr("a11yd has no keys in Wayland windows. Bind shortcuts to a11yd do, or run a11yd install."))

    def _pressed(self, session: str, chord: str, *_: object) -> None:
        (last, at), self._last = self._last, (chord, time.monotonic())
        if chord != last or time.monotonic() - at > (BOUNCE if chord in MAY_REPEAT else LONGEST_REPEAT):
            time.sleep(RELEASING * (chord == "Return"))  # here, so that the next key stays behind it
            self._on_chord(chord)
            self._last = chord, time.monotonic()


def _written(chord: str) -> str:
    return "+".join(TRIGGERS.get(part, part) for part in chord.split("+"))
