"""How much is read: the focused window, a part of it, or the whole screen."""

from dataclasses import dataclass

from ..desktop.protocol import Desktop
from ..messages import tr
from ..schema.copying import replace
from ..schema.geometry import Box
from ..schema.windows import Window, is_native
from ..tree.gaps import Gaps


@dataclass(frozen=True)
class Scope:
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


class Framer:
    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self.scope = Scope()

    def focused_window(self) -> Window | None:
        return self.framed(self._desktop.focused_window())

    def framed(self, window: Window | None) -> Window | None:
        scope = self.scope
        if scope.is_screen:
            popups = window.popups if window and is_native(window.id) == is_native(self._desktop.screen().id) else ()
            return Window(
                self._desktop.screen(),
                tr("Screen"),
                "",
                window.pid if window else None,
                popups,
            )
        if window is None or scope.part is None:
            return window
        own = window.surface.box
        box = scope.part.moved(own.x, own.y).overlap(own)
        popups = () if scope.gaps else window.popups
        return replace(window, surface=replace(window.surface, box=box), popups=popups) if box.area else None
