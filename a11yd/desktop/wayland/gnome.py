"""GNOME's windows and keys, through our Shell extension."""

import contextlib
import json
import time
from collections.abc import Callable, Collection

from ...schema.bus_names import PLATFORM_NAME
from ...schema.geometry import Box
from ...system.blocking_bus import BlockingBus, CallError
from .protocols import MAY_REPEAT, Layout, Monitor, Pane

EXTENSION = "org.gnome.Shell", "/org/a11yd/Shell", "org.a11yd.Shell1"
MODIFIERS = 1 | 4 | 8 | 64 | 1 << 26  # Shift, Control, Alt, and Super in its two forms
GREETING = 2  # seconds for the extension to notice who we are


class Shell:
    """GNOME's Compositor and Hotkeys."""

    def __init__(self, session: BlockingBus) -> None:
        self._session = session
        session.ask_bus("RequestName", "su", PLATFORM_NAME, 0)
        self._chords: dict[str, str] = {}

    def is_there(self) -> bool:
        deadline = time.monotonic() + GREETING
        while time.monotonic() < deadline:
            try:
                return bool(self._session.call(EXTENSION, "State"))
            except CallError as error:
                if "Only a11yd" not in str(error):
                    break
            time.sleep(0.05)
        return False

    def layout(self) -> Layout:
        try:
            state = json.loads(self._session.call(EXTENSION, "State"))
        except CallError:  # as on the lock screen, where extensions are off
            return Layout([], [])
        panes = [
            Pane(
                own["id"],
                Box(*own["box"]),
                own["title"],
                own["app"],
                own["pid"],
                own["isX11"],
                own["hasFocus"],
                own["isMenu"],
            )
            for own in state["windows"]
        ]
        monitors = [Monitor(Box(*box), scale) for box, scale in state["monitors"]]
        return Layout(panes, monitors, tuple(state["pointer"]), bool(state["modifiers"] & MODIFIERS))

    def watch(self, on_change: Callable[[], object]) -> None:
        self._session.listen(on_change, interface=EXTENSION[2], member="Changed")

    def listen(self, on_chord: Callable[[str], object]) -> None:
        def pressed(key: str) -> None:
            if key in self._chords:
                on_chord(self._chords[key])

        owner = self._session.ask_bus("GetNameOwner", "s", EXTENSION[0])
        self._session.listen(pressed, sender=owner, interface=EXTENSION[2], member="Pressed")

    def hold(self, chords: Collection[str], is_leased: bool) -> Collection[str]:
        keys = {"".join(f"<{own}>" for own in chord.split("+")[:-1]) + chord.split("+")[-1]: chord for chord in chords}
        self._chords |= keys
        repeats = {key: chord.split("+")[-1] in MAY_REPEAT for key, chord in keys.items()}
        with contextlib.suppress(CallError):
            return [keys[key] for key in self._session.call(EXTENSION, "Hold", "a{sb}b", repeats, is_leased)]
        return ()
