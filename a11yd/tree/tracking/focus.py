"""Decides where the app's own focus or highlight has gone. Where the signs disagree, it is nowhere."""

from ...schema.geometry import Box
from ...schema.highlights import HighlightChange
from ...schema.nodes import CONTAINERS, Node
from ...schema.roles import Role, State
from ...schema.spatial_index import SpatialIndex
from ..popups import topmost
from .text_diff import words_of

IN_A_ROW = (Role.CELL, Role.ITEM, Role.TEXT, Role.GROUP, Role.ICON)
WORDS_ALONE = (Role.TEXT, Role.HEADING, Role.LINK)
LEAST_HIGHLIGHT = 25
RIVAL = 0.4  # a highlight that has this share of the strongest is one
POINTER_REACH = 4  # line heights from a pointer to its item


def highlighted(scope: Node) -> Node | None:
    return next((item for item in scope.leaves() if State.SELECTED in item.states), None)


def id_of(node: Node | None) -> int | None:
    return node.id if node else None


def followed(old: Node, new: Node, focus: int | None, changed: list[Box], changes: list[HighlightChange]) -> int | None:
    """`focus` is where it was. `changes` are given only for a change that the user caused."""
    scope = topmost(new)
    before = {node.id: node for node in old.walk()}
    last = scope.find(focus)
    if scope is not new and scope.id not in before:
        return (highlighted(scope) or scope).id
    # One list's selection often fills another, so a row that has only just come is the last choice.
    picks = _newly_selected(scope, before, changed)
    holder = next((node for node in scope.walk() if any(child is last for child in node.children)), None)
    candidates = [
        *(node for parent, node in picks if parent is holder),
        *(node for _, node in picks if _is_as_it_was(node, before)),
        _highlighted_anew(scope, before, changes),
        *(
            node
            for _, node in picks
            if last is None or State.SELECTED in before.get(last.id, last).states - last.states
        ),
    ]
    if node := next(filter(None, candidates), None):
        return node.id
    if last is None:
        return (highlighted(scope) or scope).id if scope is not new else None
    has_faded = sum(change.amount for change in changes if change.box.shared_with(last.box) > 0.5) < -LEAST_HIGHLIGHT
    was_selected = State.SELECTED in before.get(last.id, last).states
    is_as_it_was = _is_as_it_was(last, before) and last.states <= before[last.id].states
    if State.SELECTED not in last.states and (
        was_selected or (has_faded and is_as_it_was and not _has_a_state_mark(last))
    ):
        return None
    return last.id


def is_sure(node: Node, changes: list[HighlightChange]) -> bool:
    """Whether what has just lit up a node is surely the focus, and all of the node has it."""
    if node.states & {State.SELECTED, State.FOCUSED} or not node.lines:
        return True
    if node.role in WORDS_ALONE and not any(change.amount < -LEAST_HIGHLIGHT for change in changes):
        return False  # a message may take another colour, but a highlight comes from somewhere
    # Two buttons that were read as one gain the mark on some of their words, and lose it on others.
    own = [change for change in changes if change.box.share_in(node.box) > 0.5]
    gained = [change.box for change in own if change.amount > LEAST_HIGHLIGHT]
    lost = [change.box for change in own if change.amount < -LEAST_HIGHLIGHT and change.box.width > node.box.height]
    return not any(gained and not any(map(box.touches, gained)) for box in lost)


def _has_a_state_mark(node: Node) -> bool:
    """These fade by being used: a mark is cleared, or a selection is."""
    return node.is_checkable or node.role in (Role.TEXTFIELD, Role.COMBOBOX, Role.SLIDER)


def _newly_selected(scope: Node, before: dict[int, Node], changed: list[Box]) -> list[tuple[Node, Node]]:
    """Each with its parent."""

    def is_new(node: Node) -> bool:
        was = before.get(node.id)
        return was is None or State.SELECTED not in was.states or was.name != node.name

    return [
        (parent, node)
        for parent in scope.walk()
        for node in parent.children
        if State.SELECTED in node.states and is_new(node) and any(map(node.box.touches, changed))
    ]


def _highlighted_anew(scope: Node, before: dict[int, Node], changes: list[HighlightChange]) -> Node | None:
    lines = {line.id for area in scope.leaves() for line in area.children}
    # A pointer is no stop of its own.
    stops = (
        node for node in scope.leaves() if node.name or (node.id in before and node.role not in (Role.IMAGE, Role.ICON))
    )
    leaves = SpatialIndex(node for node in stops if not (node.children or node.id in lines))
    claims = [
        (change.amount, _claimant(scope, leaves, change.box)) for change in changes if change.amount > LEAST_HIGHLIGHT
    ]
    claims = [(amount, node) for amount, node in claims if node and _is_as_it_was(node, before)]
    # A field's ring passes through rare colours as it fades out, too.
    claims = [(amount, node) for amount, node in claims if node and State.FOCUSED not in before[node.id].states]
    if not claims:
        return None
    best, winner = max(claims, key=lambda claim: claim[0])
    assert winner
    rivals = [node for amount, node in claims if node and amount > RIVAL * best]
    is_one_row = all(node.box.level_with(winner.box) and node.role in IN_A_ROW for node in rivals)
    if is_one_row or all(node is winner for node in rivals):
        return min(rivals, key=lambda node: node.box.x)
    return None


def _is_as_it_was(node: Node, before: dict[int, Node]) -> bool:
    """If not, what stands out is new words, and not a highlight."""
    was = before.get(node.id)
    if was is None or State.DISABLED in was.states ^ node.states or not was.box.level_with(node.box):
        return False
    has_its_name = node.role == Role.TEXTFIELD or words_of(was.name) == words_of(node.name)
    return has_its_name and words_of(was.value) == words_of(node.value)


def _claimant(scope: Node, leaves: SpatialIndex[Node], highlight: Box) -> Node | None:
    areas = [node for node in scope.walk() if node.children and node.role not in CONTAINERS]
    if area := next((node for node in areas if node.box.iou(highlight) > 0.7), None):
        return area
    inside = leaves.centred_in(highlight) or leaves.under(highlight.centre)
    if inside and all(node.box.level_with(inside[0].box) for node in inside):
        is_one_row = len(inside) == 1 or all(node.role in IN_A_ROW for node in inside)
        return next((node for node in inside if node.name), inside[0]) if is_one_row else None
    if inside:  # a ring around a whole list
        lists = [
            node for node in scope.walk() if node.role in (Role.LIST, Role.TABLE) and node.box.share_in(highlight) > 0.8
        ]
        is_one_list = len(lists) == 1 and len(inside) <= len(lists[0].children) + 1
        return highlighted(lists[0]) or lists[0].children[0] if is_one_list else None
    reach = Box(highlight.x, highlight.y, highlight.width + POINTER_REACH * highlight.height, highlight.height)
    after = [node for node in leaves.touching(reach) if node.box.level_with(highlight) and node.name]
    return min(after, key=lambda node: node.box.x, default=None) if highlight.width < 2 * highlight.height else None
