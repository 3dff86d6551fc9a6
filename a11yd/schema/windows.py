"""Windows on the desktop."""

from dataclasses import dataclass

from .geometry import Box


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

    @property
    def id(self) -> int:
        return self.surface.id

    @property
    def surfaces(self) -> tuple[Surface, ...]:
        return self.surface, *self.popups
