"""The user's place in a window, kept across changes. No I/O."""

from ..schema.nodes import Node
from ..schema.roles import Role, State
from ..tree.tracking.node_ids import carried_over, topmost

ROW_ROLES = {Role.TEXT, Role.HEADING, Role.ITEM, Role.LINK, Role.CELL, Role.GROUP}

Context = tuple[str, ...]


def context(scope: Node, node: Node) -> Context:
    """A control and the words in its row: one Delete button differs from the next only by those."""
    beside = (other for other in scope.leaves() if other.role in ROW_ROLES and other.box.level_with(node.box))
    words = [node.name, *(other.name for other in beside if other is not node and State.MULTILINE not in node.states)]
    return node.role, *("".join(text.split()).strip(".:…") for text in words)


def _distance(a: Node, b: Node) -> int:
    return abs(a.box.x - b.box.x) + 3 * abs(a.box.y - b.box.y)


class Place:
    def __init__(self, tree: Node, earlier: "Place | None" = None) -> None:
        self.tree = tree
        self.jumps = 0  # how often what is under the cursor has changed by itself
        self._cursors: dict[int, int] = {}  # for the window and each open pop-up
        self._heard: Context = ()
        if earlier and (cursor := earlier._cursors.get(earlier.tree.id)) and self.scope is tree:
            # Found by matching, but under its new id: screen readers need fresh objects for each visit.
            twins = zip(carried_over(earlier.tree, tree).walk(), tree.walk(), strict=True)
            if same := next((new for old, new in twins if old.id == cursor), None):
                self.go_to(same)
        if self.node is None:
            self._start()

    @property
    def scope(self) -> Node:
        """Browsing stays in the topmost pop-up."""
        return topmost(self.tree)

    @property
    def node(self) -> Node | None:
        return self.scope.find(self._cursors.get(self.scope.id))

    @property
    def is_as_heard(self) -> bool:
        """Whether the cursor's control is still what the user was last told."""
        return self.node is not None and context(self.scope, self.node) == self._heard

    def go_to(self, node: Node) -> None:
        self._cursors[self.scope.id] = node.id
        self._heard = context(self.scope, node)

    def accept_name(self) -> None:
        """The control is the one that was heard, though it has another name. Its row may still have changed."""
        if self.node:
            self._heard = *context(self.scope, self.node)[:2], *self._heard[2:]

    def acknowledge(self) -> None:
        if self.node:
            self.jumps += not self.is_as_heard
            self.go_to(self.node)

    def update(self, tree: Node) -> bool:
        """Returns whether the cursor's control has gone, and the cursor slipped to another."""
        last_scope, last = self.scope, self.node
        self.tree = tree
        self._cursors = {scope: node for scope, node in self._cursors.items() if tree.find(scope)}
        if self.node and self.scope.id == last_scope.id:
            return False
        self.jumps += 1
        if self.node:
            self.acknowledge()
        elif last and self.scope.id == last_scope.id and (stops := self.scope.leaves()):
            self.go_to(min(stops, key=lambda stop: (stop.name != last.name, _distance(stop, last))))
        else:
            self._start()
        return last is not None and self.scope.id == last_scope.id and not (self.node and self.node.name == last.name)

    def _start(self) -> None:
        stops = self.scope.leaves()
        highlighted = [stop for stop in stops if State.SELECTED in stop.states and self.scope is not self.tree]
        if stops:
            self.go_to([*highlighted, *stops][0])
