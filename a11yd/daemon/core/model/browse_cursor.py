"""The user's place in a window, kept across changes, and what the user has been told is there."""

from dataclasses import dataclass

from ....schema.nodes import Node
from ....schema.roles import State
from ....tree.popups import topmost
from ....tree.tracking.expectation import Expectation
from ....tree.tracking.node_ids import carried_over

# Seconds from the first word about a control until a key can be meant for it.
REACTION = 0.25  # where the words answer a key
SURPRISE = 0.5  # where they come by themselves


@dataclass(eq=False)
class Heard:
    """One telling of a control. A key acts only on the telling that was in force when it went down."""

    expected: Expectation
    since: float


class BrowseCursor:
    """It has a place in the window and in each open pop-up."""

    def __init__(self, tree: Node, earlier: "BrowseCursor | None" = None, now: float = 0) -> None:
        self.tree = tree
        self.scope = topmost(tree)  # browsing stays in it
        self.node: Node | None = None
        self.heard: Heard | None = None
        self._places: dict[int, int] = {}
        if earlier and (place := earlier._places.get(earlier.tree.id)) and self.scope is tree:
            # Found by matching, but under its new id: screen readers need fresh objects for each visit.
            twins = zip(carried_over(earlier.tree, tree).walk(), tree.walk(), strict=True)
            self.node = next((new for old, new in twins if old.id == place), None)
        if node := self.node or self._first():
            self.go_to(node, now + SURPRISE)

    def heard_by(self, now: float) -> Heard | None:
        return self.heard if self.heard and self.heard.since <= now else None

    def go_to(self, node: Node, heard_at: float = 0) -> None:
        self.node, self._places[self.scope.id] = node, node.id
        self.heard = Heard(Expectation.of(self.scope, node), heard_at)

    def accept_name(self) -> None:
        """The control is the one that was heard, though it has another name. Its row may still have changed."""
        if self.node and self.heard:
            self.heard.expected = self.heard.expected._replace(name=Expectation.of(self.scope, self.node).name)

    def update(self, tree: Node, now: float = 0, is_prompted: bool = False) -> None:
        """The screen reader speaks the control that the cursor lands on, if it is another."""
        last_scope, last = self.scope, self.node
        self.tree, self.scope = tree, topmost(tree)
        scopes = {tree.id, *(child.id for child in tree.children)}
        self._places = {scope: node for scope, node in self._places.items() if scope in scopes}
        self.node = self.scope.find(self._places.get(self.scope.id))
        if self.scope.id != last_scope.id:
            node, delay = self.node or self._first(), REACTION if is_prompted else SURPRISE
        elif self.node:
            return
        elif last and (stops := self.scope.leaves()):
            node = min(stops, key=lambda stop: (stop.name != last.name, _distance(stop, last)))
            delay = 0 if self._is_twin(node) else SURPRISE
        else:
            node, delay = self._first(), SURPRISE
        if node:
            self.go_to(node, max(now + delay, self.heard.since if self.heard else 0))
        else:
            self.heard = None

    def _is_twin(self, node: Node) -> bool:
        """Whether a node differs from what was heard by its id alone."""
        return self.heard is not None and Expectation.of(self.scope, node)[1:] == self.heard.expected[1:]

    def _first(self) -> Node | None:
        stops = self.scope.leaves()
        highlighted = [stop for stop in stops if State.SELECTED in stop.states and self.scope is not self.tree]
        return next(iter(highlighted + stops), None)


def _distance(a: Node, b: Node) -> int:
    return abs(a.box.x - b.box.x) + 3 * abs(a.box.y - b.box.y)
