"""What `a11yd doctor` asks of the display."""

from contextlib import closing

from Xlib import X

from .connection import connect
from .grabs import Grabs
from .keymap import Keymap


def reports_active_window() -> bool:
    with closing(connect()) as display:
        supported = display.screen().root.get_full_property(display.get_atom("_NET_SUPPORTED"), X.AnyPropertyType)
        return bool(supported) and display.get_atom("_NET_ACTIVE_WINDOW") in supported.value


def unavailable(chords: list[str]) -> list[str]:
    with closing(connect()) as display:
        keymap, grabs = Keymap(), Grabs(display)
        return [chord for chord in chords if grabs.is_taken(keymap.chord(chord))]
