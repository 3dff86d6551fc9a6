"""What a compositor can do for us. Boxes and points are in its own coordinates, which are not pixels."""

from collections.abc import Callable, Collection
from typing import NamedTuple, Protocol

from ...schema.elements import Pixels
from ...schema.geometry import Box

NATIVE = 1 << 40  # added to the numbers of Wayland's own windows, which X's never reach

Spot = tuple[float, float]
LEFT, RIGHT = 0x110, 0x111  # evdev's buttons
MAY_REPEAT = {"Tab", "Up", "Down", "Left", "Right", "Next", "Prior", "BackSpace"}  # when held down


def is_native(window_id: int) -> bool:
    return window_id >= NATIVE


class Monitor(NamedTuple):
    """One output."""

    box: Box
    scale: float
    name: str = ""


class Pane(NamedTuple):
    """A window or a pop-up, as the compositor lists it."""

    id: int
    box: Box
    title: str
    app: str
    pid: int | None
    is_x11: bool
    has_focus: bool
    is_menu: bool = False


class Layout(NamedTuple):
    """The windows, the monitors and the pointer at one moment."""

    panes: list[Pane]  # those that show, the lowest first
    monitors: list[Monitor]
    pointer: Spot | None = None
    modifiers_are_held: bool = False

    @property
    def focused(self) -> Pane | None:
        return next((pane for pane in self.panes if pane.has_focus), None)


class Compositor(Protocol):
    """Tells where windows are."""

    def layout(self) -> Layout:
        """Nothing has the focus while the screen is locked. Any thread may call this."""

    def watch(self, on_change: Callable[[], object]) -> None:
        """Callbacks here come on other threads."""


class Screens(Protocol):
    """Capture and input. Each method raises A11ydError if that is not allowed."""

    def prepare(self, wanted: Monitor | None) -> list[Monitor]:
        """Asks for permission again if it was refused. Returns the monitors, if no compositor tells of them."""

    def capture(self, monitor: Monitor, area: Box) -> Pixels:
        """`area` is in the monitor's pixels."""

    def follow(self, monitor: Monitor | None, on_frame: Callable[[], None]) -> None: ...

    def move_pointer(self, monitor: Monitor, spot: Spot) -> None: ...

    def set_button(self, button: int, down: bool) -> None: ...

    def turn_wheel(self, down: bool) -> None: ...

    def set_key(self, name: str, down: bool) -> None: ...


class Hotkeys(Protocol):
    """Keeps chords from native windows, and reports them."""

    def listen(self, on_chord: Callable[[str], object]) -> None: ...

    def hold(self, chords: Collection[str], is_leased: bool) -> Collection[str]:
        """Returns those that cannot be had. Leased ones go back to the app unless this is called each second."""
