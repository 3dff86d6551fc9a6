"""One screen as the rules see it: what was recognised, what is exposed, and which belongs to which."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import mode

from ..schema.app_tree import BUTTON_ROLES, CONTROL_ROLES, EMPTY_ROLES, AppNode
from ..schema.atspi_names import AtspiRole, AtspiState
from ..schema.elements import Pixels
from ..schema.geometry import Box
from ..schema.nodes import Node
from ..schema.spatial_index import SpatialIndex

OVERLAP = 0.5  # of the smaller of two boxes
DEPTHS = 2  # levels by which one thing's nodes can differ
CLIPPING = {
    AtspiRole.SCROLL_PANE,
    AtspiRole.VIEWPORT,
    AtspiRole.TABLE,
    AtspiRole.TREE_TABLE,
    AtspiRole.TREE,
    AtspiRole.LIST,
    AtspiRole.LIST_BOX,
}


@dataclass(frozen=True, eq=False)
class Entry:
    """An exposed node in its place."""

    node: AppNode
    box: Box  # the part that can be seen
    ancestors: tuple[AppNode, ...]
    order: int

    @property
    def role(self) -> AtspiRole:
        return self.node.role

    @property
    def words(self) -> str:
        return " ".join(filter(None, [self.node.name, self.node.text, self.node.description]))

    @property
    def is_shown(self) -> bool:
        return min(self.box[2:]) > 3 and 2 * self.box.area > self.node.box.area * (self.role != AtspiRole.TEXT)

    @property
    def is_enabled(self) -> bool:
        return bool({AtspiState.ENABLED, AtspiState.SENSITIVE} & self.node.states)

    def is_within(self, *roles: AtspiRole) -> bool:
        return any(ancestor.role in roles for ancestor in self.ancestors)


@dataclass(frozen=True)
class Screen:
    """What the rules are run on."""

    source: str  # a file, or a window's title
    app: str  # the same for each run, for fingerprints
    pixels: Pixels
    box: Box  # of the pixels, among the nodes' boxes
    tree: Node
    exposed: AppNode | None = None
    is_window: bool = False
    scale: float = 1  # pixels for each of the toolkit's
    moving: tuple[Box, ...] = ()  # what changed while the tree was read

    def crop(self, box: Box) -> Pixels:
        return self.pixels[box.moved(-self.box.x, -self.box.y).slices]

    @cached_property
    def entries(self) -> list[Entry]:
        def listed(node: AppNode, clip: Box, ancestors: tuple[AppNode, ...]) -> Iterator[Entry]:
            yield Entry(node, node.box.overlap(clip), ancestors, next(numbers))
            for child in node.children:
                yield from listed(child, node.box.overlap(clip) if node.role in CLIPPING else clip, (*ancestors, node))

        numbers = itertools.count()
        return list(listed(self.exposed, self.box, ()))[1:] if self.exposed else []

    @cached_property
    def controls(self) -> list[Entry]:
        """Without the parts of a combo box or a spin button, or a button that only wraps another."""
        own = [entry for entry in self.entries if entry.role in CONTROL_ROLES and entry.is_shown]
        own = [
            entry
            for entry in own
            if entry.role not in BUTTON_ROLES or BUTTON_ROLES.isdisjoint(child.role for child in entry.node.children)
        ]
        return [
            entry
            for entry in own
            if not entry.is_within(AtspiRole.COMBO_BOX, AtspiRole.SPIN_BUTTON) and not _is_label(entry.node)
        ]

    @cached_property
    def stops(self) -> list[Node]:
        return self.tree.leaves()

    @cached_property
    def _bands(self) -> SpatialIndex[Entry]:
        return SpatialIndex(entry for entry in self.entries if entry.box.area)

    def over(self, box: Box) -> list[Entry]:
        return [entry for entry in self._bands.touching(box) if entry.box.shared_with(box) > OVERLAP]

    def matches(self, box: Box) -> list[Entry]:
        """The nodes that make up a recognised thing: the leaves that overlap it, less those at an unusual depth."""
        leaves = [
            entry
            for entry in self.over(box)
            if (not entry.node.children or entry.role in CONTROL_ROLES)
            and (entry.role not in EMPTY_ROLES or entry.words)
        ]
        usual = mode([len(entry.ancestors) for entry in leaves] or [0])
        return [entry for entry in leaves if abs(len(entry.ancestors) - usual) <= DEPTHS]

    def twin(self, node: Node) -> Entry | None:
        """The one node that stands for a recognised control."""
        matches = self.matches(node.box)
        return max(matches, key=lambda entry: (entry.role in CONTROL_ROLES, entry.box.iou(node.box)), default=None)

    def recognised(self, entry: Entry) -> Node | None:
        there = [node for node in self.stops if node.box.shared_with(entry.box) > OVERLAP]
        best = max(there, key=lambda node: node.box.iou(entry.box), default=None)
        return best if best and best.box.share_in(entry.box) > OVERLAP else None


def _is_label(node: AppNode) -> bool:
    """The role "text" is also that of words that cannot be edited."""
    return node.role == AtspiRole.TEXT and not node.states & {AtspiState.EDITABLE, AtspiState.FOCUSABLE}
