"""Holds the screen as it is now against the snapshot that a click is aimed by."""

from ..desktop.protocol import Desktop
from ..schema.elements import Pixels
from ..schema.geometry import Box
from ..schema.roles import Role
from ..vision.ink import has_same_ink
from ..vision.pixel_diff import looks_the_same
from .snapshot import Target
from .snapshotter import Snapshotter

PRESSED_SHIFT = 2  # pixels by which a pressed button's words move
CONTEXT = (40, 12)  # pixels around a control, for reading it again


class PixelChecks:
    """Of one control. Each check takes a capture."""

    def __init__(self, desktop: Desktop, target: Target) -> None:
        self._desktop, (self._snapshot, self._node) = desktop, target
        self._window, self._surface = self._snapshot.window, self._snapshot.surface_of(self._node)
        self._frame = self._snapshot.frames[self._surface.id]
        self._box = self._window.to_surface(self._surface, self._node.box)
        has_contents = self._node.role in (Role.TEXTFIELD, Role.COMBOBOX, Role.SLIDER)  # which a press may change
        lines = [] if has_contents else [line.box for line in self._node.lines]
        self._lines = [self._window.to_surface(self._surface, line) for line in lines]
        self._area = self._box.grown(*CONTEXT).overlap(self._surface.bounds)
        self._known = self._frame.pixels[self._area.slices]

    @property
    def words_on_screen(self) -> Box:
        return self._surface.to_screen(Box.around(self._lines or [self._box]))

    def row_is_the_same(self, tolerance: int) -> bool:
        """Pixel for pixel, but for the caret, the selection and any tooltip."""
        surface, frame, surfaces = self._surface, self._frame, self._window.surfaces
        row = Box(0, self._box.y, surface.box.width, self._box.height).overlap(Box.of(frame.pixels.shape))
        lower = surfaces[: surfaces.index(surface) + 1]
        tooltips = [surface.from_screen(tip.box) for tip in self._desktop.tooltips(self._window) if tip not in lower]
        now = self._desktop.capture(surface, row)  # last, to keep the instant short
        for box in [*(frame.text_cursor.boxes if frame.text_cursor else ()), *tooltips]:
            cell = box.overlap(row)
            now[cell.moved(0, -row.y).slices] = frame.pixels[cell.slices]
        return looks_the_same(frame.pixels[row.slices], now, tolerance)

    def other_words(self) -> Pixels | None:
        """A capture around the control, unless its words are the same shapes, as they are when it is lit or pressed."""
        if not self._lines:
            return None
        now = self._desktop.capture(self._surface, self._area)
        lines = (line.moved(-self._area.x, -self._area.y) for line in self._lines)
        return None if all(has_same_ink(self._known, now, line, PRESSED_SHIFT) for line in lines) else now

    async def reads_otherwise(self, snapshotter: Snapshotter, capture: Pixels) -> bool:
        """Whether other words are in the control's place. If not, later captures are compared with this one."""
        place = Box.around(self._lines).moved(-self._area.x, -self._area.y)
        lines = [line for line in await snapshotter.read_lines(capture) if line.box.touches(place) and not line.doubts]
        now, then = _words(*(line.text for line in lines)), _words(*(line.text for line in self._node.lines))
        if now and now != then:
            return True
        self._known = capture
        return False


def _words(*lines: str) -> list[str]:
    """A game may light its choice with capitals, or with arrows beside it."""
    return [word.casefold() for line in lines for word in line.split() if any(map(str.isalnum, word))]
