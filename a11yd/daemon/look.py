"""All that is known of a window at one moment."""

from dataclasses import dataclass

from ..schema.elements import Pixels
from ..schema.nodes import Node
from ..schema.windows import Surface, Window
from ..tree.identity import popups
from ..vision.recognise import is_blank
from ..vision.view import Frame


@dataclass(frozen=True)
class Look:
    window: Window
    frames: dict[int, Frame]  # by surface
    tree: Node
    bare_tree: Node  # without the caret
    uncaptioned: dict[bytes, Pixels]  # by fingerprint
    focus: int | None = None  # the app's own
    is_prompted: bool = False  # by a key or a button
    awaits_caret: bool = False

    @property
    def top_surface(self) -> Surface:
        return self.window.surfaces[-1] if popups(self.bare_tree) else self.window.surface

    @property
    def is_blank(self) -> bool:
        return is_blank(self.frames[self.window.id].pixels)
