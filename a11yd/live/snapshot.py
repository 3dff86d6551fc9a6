"""All that is known of a window at one moment. No I/O."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..labels.fingerprints import picture_fingerprint
from ..labels.matcher import Matcher
from ..schema.elements import Pixels, is_blank
from ..schema.frames import CaretSighting, Frame
from ..schema.geometry import Box
from ..schema.nodes import Node
from ..schema.roles import Role
from ..schema.windows import Surface, Window
from ..tree.popups import popups

ICON_MARGIN = 4  # pixels; stored fingerprints depend on it


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A window's pixels and its tree. Boxes that it takes and gives are relative to the window."""

    window: Window
    frames: dict[int, Frame]  # by surface
    tree: Node
    bare_tree: Node  # without the caret
    uncaptioned: dict[bytes, Pixels] = field(default_factory=dict)  # by fingerprint
    revision: int = 0  # of the options that the tree was built with
    focus: int | None = None  # the app's own
    is_focus_sure: bool = True
    is_prompted: bool = False  # by a key or a button
    awaits_caret: bool = False
    carets: dict[int, CaretSighting] = field(default_factory=dict)  # by surface

    @property
    def top_surface(self) -> Surface:
        return self.window.surfaces[-1] if popups(self.bare_tree) else self.window.surface

    @property
    def matcher(self) -> Matcher:
        def picture(node: Node) -> bytes:
            return picture_fingerprint(self.picture_of(node, ICON_MARGIN if node.role == Role.ICON else 0))

        return Matcher(self.bare_tree, picture)

    @property
    def is_blank(self) -> bool:
        return is_blank(self.frames[self.window.id].pixels)

    def surface_of(self, node: Node) -> Surface:
        window = self.window
        boxes = [window.surface.to_screen(popup.box) for popup in popups(self.tree) if popup.find(node.id)]
        return next((surface for surface in window.popups if surface.box in boxes), window.surface)

    def picture_of(self, node: Node, margin: int = 0) -> Pixels:
        surface = self.surface_of(node)
        return self.frames[surface.id].pixels[self.window.to_surface(surface, node.box.grown(margin, margin)).slices]

    def boxes_of(self, role: Role) -> list[Box]:
        """Of the top surface's elements, some of which become no node."""
        top = self.top_surface
        elements = self.frames[top.id].elements
        return [self.window.from_surface(top, element.box) for element in elements if element.role == role]

    def carets_since(self, earlier: "Snapshot") -> list[Box]:
        """The carets that have moved or blinked since then."""
        return [
            self.window.from_surface(surface, sighting.box)
            for surface in self.window.surfaces
            if (sighting := self.carets.get(surface.id)) and sighting != earlier.carets.get(surface.id)
        ]


class Target(NamedTuple):
    """A node, with the snapshot that it is from."""

    snapshot: Snapshot
    node: Node

    def looks_like(self, other: "Target") -> bool:
        return np.array_equal(self.snapshot.picture_of(self.node), other.snapshot.picture_of(other.node))
