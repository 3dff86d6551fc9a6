"""Windows on the desktop, and the one place that converts between their coordinates.

A surface's box is on the screen. A node's box is relative to the window. An element's is relative to its surface.
"""

from dataclasses import dataclass

from .geometry import Box, Point


@dataclass(frozen=True)
class Surface:
    """A window's inside or one of its pop-ups. The box is the part that is on the screen."""

    id: int
    box: Box
    is_menu: bool = False

    @property
    def bounds(self) -> Box:
        """All of it, in its own coordinates."""
        return Box(0, 0, self.box.width, self.box.height)

    def from_screen(self, box: Box) -> Box:
        return box.moved(-self.box.x, -self.box.y)

    def to_screen(self, box: Box) -> Box:
        return box.moved(self.box.x, self.box.y)


@dataclass(frozen=True)
class Window:
    """An app's window, its pop-ups, and what its platform can tell of it."""

    surface: Surface
    title: str
    app: str
    pid: int | None
    popups: tuple[Surface, ...] = ()  # lowest first
    whole: Box | None = None  # with the part that is off the screen
    scale: float | None = None  # pixels for each of the app's units, where the desktop tells
    reports_keys: bool = True  # also those that reach the app
    shows_pointer: bool = False  # a capture may have the pointer in it
    knows_its_place: bool = True  # so that the app's own tree can have screen coordinates

    @property
    def id(self) -> int:
        return self.surface.id

    @property
    def surfaces(self) -> tuple[Surface, ...]:
        return self.surface, *self.popups

    @property
    def origin(self) -> Point:
        return self.surface.box.x, self.surface.box.y

    def point_on_screen(self, point: Point) -> Point:
        return point[0] + self.surface.box.x, point[1] + self.surface.box.y

    def to_surface(self, surface: Surface, box: Box) -> Box:
        return surface.from_screen(self.surface.to_screen(box))

    def from_surface(self, surface: Surface, box: Box) -> Box:
        return self.surface.from_screen(surface.to_screen(box))
