"""How much is read: the focused window, a part of it, or the whole screen. No I/O."""

from dataclasses import dataclass

from ..schema.copying import replace
from ..schema.geometry import Box
from ..schema.windows import Window
from ..tree.gaps import Gaps


@dataclass(frozen=True)
class Scope:
    """What a visit reads."""

    part: Box | None = None  # of the window
    gaps: Gaps | None = None  # within the part. The app's own tree has all the rest.
    is_screen: bool = False
    is_on_bus: bool = False  # the window has a tree of its own
    is_asked_for: bool = False  # the visit ends when browsing does

    @classmethod
    def of_gaps(cls, gaps: Gaps) -> "Scope":
        part = Box.around(gaps.areas)
        inside = (tuple(box.moved(-part.x, -part.y) for box in boxes) for boxes in gaps)
        return cls(part, Gaps(*inside), is_on_bus=True)

    def cut(self, window: Window) -> Window:
        """The window as far as it is read."""
        if self.part is None:
            return window
        box = window.surface.to_screen(self.part).overlap(window.surface.box)
        return replace(window, surface=replace(window.surface, box=box), popups=() if self.gaps else window.popups)
