"""All that is known of a window at one moment."""

from dataclasses import dataclass

from ..labels.fingerprints import picture_fingerprint
from ..labels.matcher import Matcher
from ..schema.elements import Pixels
from ..schema.geometry import Point
from ..schema.nodes import Node
from ..schema.roles import Role
from ..schema.windows import Surface, Window
from ..tree.tracking.node_ids import popups
from ..vision.recogniser import is_blank
from ..vision.tracking.surface_tracker import Frame


@dataclass(frozen=True)
class Look:
    window: Window
    frames: dict[int, Frame]  # by surface
    tree: Node
    bare_tree: Node  # without the caret
    uncaptioned: dict[bytes, Pixels]  # by fingerprint
    edition: int = 0
    focus: int | None = None  # the app's own
    is_prompted: bool = False  # by a key or a button
    awaits_caret: bool = False

    @property
    def top_surface(self) -> Surface:
        return self.window.surfaces[-1] if popups(self.bare_tree) else self.window.surface

    @property
    def matcher(self) -> Matcher:
        return Matcher(
            self.bare_tree, lambda node: picture_fingerprint(self.picture_of(node, 4 * (node.role == Role.ICON)))
        )

    def surface_of(self, node: Node) -> Surface:
        window = self.window
        boxes = [popup.box.moved(*window.surface.box[:2]) for popup in popups(self.tree) if popup.find(node.id)]
        return next((surface for surface in window.popups if surface.box in boxes), window.surface)

    def offset_of(self, surface: Surface) -> Point:
        """From a node's box to the surface's pixels."""
        return self.window.surface.box.x - surface.box.x, self.window.surface.box.y - surface.box.y

    def picture_of(self, node: Node, margin: int = 0) -> Pixels:
        surface = self.surface_of(node)
        return self.frames[surface.id].pixels[node.box.grown(margin, margin).moved(*self.offset_of(surface)).slices]

    @property
    def is_blank(self) -> bool:
        return is_blank(self.frames[self.window.id].pixels)
