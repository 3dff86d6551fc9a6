"""Windows on the desktop."""

from dataclasses import dataclass

from .geometry import Box

NATIVE = 1 << 40  # added to the numbers of Wayland's own windows, which X's never reach


def is_native(window_id: int) -> bool:
    return window_id >= NATIVE


@dataclass(frozen=True)
class Surface:
    """A window's inside or one of its pop-ups. The box is the part that is on the screen."""

    id: int
    box: Box
    is_menu: bool = False


@dataclass(frozen=True)
class Window:
    surface: Surface
    title: str
    app: str
    pid: int | None
    popups: tuple[Surface, ...] = ()  # lowest first
    whole: Box | None = None  # with the part that is off the screen
    scale: float | None = None  # pixels for each of the app's units, where the desktop tells

    @property
    def id(self) -> int:
        return self.surface.id

    @property
    def surfaces(self) -> tuple[Surface, ...]:
        return self.surface, *self.popups
