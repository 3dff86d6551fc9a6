"""Decides where the app's own focus or highlight has gone. Where the signs disagree, it is nowhere."""

from ..schema.bands import Bands
from ..schema.geometry import Box
from ..schema.glows import Glow
from ..schema.nodes import CONTAINERS, Node
from .identity import topmost
from .news import reads_alike

IN_A_ROW = ("cell", "item", "text", "group", "icon")
LEAST_GLOW = 25
RIVAL = 0.4  # a glow that has this share of the strongest is one
POINTER_REACH = 4  # line heights from a pointer to its item


def highlighted(scope: Node) -> Node | None:
    return next((item for item in scope.leaves() if "selected" in item.states), None)


def id_of(node: Node | None) -> int | None:
    return node.id if node else None


def followed(old: Node, new: Node, focus: int | None, changed: list[Box], glows: list[Glow]) -> int | None:
    """`focus` is where it was. `glows` are given only for a change that the user caused."""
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
        _glowing(scope, before, glows),
        *(node for _, node in picks if last is None or "selected" in before.get(last.id, last).states - last.states),
    ]
    if node := next(filter(None, candidates), None):
        return node.id
    if last is None:
        return (highlighted(scope) or scope).id if scope is not new else None
    has_faded = sum(glow.amount for glow in glows if glow.box.shared_with(last.box) > 0.5) < -LEAST_GLOW
    was_selected = "selected" in before.get(last.id, last).states
    is_as_it_was = _is_as_it_was(last, before) and last.states <= before[last.id].states
    if "selected" not in last.states and (was_selected or (has_faded and is_as_it_was and not _is_marked(last))):
        return None
    return last.id


def _is_marked(node: Node) -> bool:
    """These fade by being used: a mark is cleared, or a selection is."""
    return node.is_checkable or node.role in ("textfield", "combobox", "slider")


def _newly_selected(scope: Node, before: dict[int, Node], changed: list[Box]) -> list[tuple[Node, Node]]:
    """Each with its parent."""

    def is_new(node: Node) -> bool:
        was = before.get(node.id)
        return was is None or "selected" not in was.states or was.name != node.name

    return [
        (parent, node)
        for parent in scope.walk()
        for node in parent.children
        if "selected" in node.states and is_new(node) and any(map(node.box.touches, changed))
    ]


def _glowing(scope: Node, before: dict[int, Node], glows: list[Glow]) -> Node | None:
    lines = {line.id for area in scope.leaves() for line in area.children}
    # A pointer is no stop of its own.
    stops = (node for node in scope.leaves() if node.name or (node.id in before and node.role not in ("image", "icon")))
    leaves = Bands(node for node in stops if not (node.children or node.id in lines))
    claims = [(glow.amount, _claimant(scope, leaves, glow.box)) for glow in glows if glow.amount > LEAST_GLOW]
    claims = [(amount, node) for amount, node in claims if node and _is_as_it_was(node, before)]
    # A field's ring passes through rare colours as it fades out, too.
    claims = [(amount, node) for amount, node in claims if node and "focused" not in before[node.id].states]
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
    """If not, the glow is that of new words and not of a highlight."""
    was = before.get(node.id)
    if was is None or "disabled" in was.states ^ node.states or not was.box.level_with(node.box):
        return False
    return reads_alike(was.value, node.value) and (node.role == "textfield" or reads_alike(was.name, node.name))


def _claimant(scope: Node, leaves: Bands[Node], glow: Box) -> Node | None:
    areas = [node for node in scope.walk() if node.children and node.role not in CONTAINERS]
    if area := next((node for node in areas if node.box.iou(glow) > 0.7), None):
        return area
    inside = leaves.centred_in(glow) or leaves.under(glow.centre)
    if inside and all(node.box.level_with(inside[0].box) for node in inside):
        is_one_row = len(inside) == 1 or all(node.role in IN_A_ROW for node in inside)
        return next((node for node in inside if node.name), inside[0]) if is_one_row else None
    if inside:  # a ring around a whole list
        lists = [node for node in scope.walk() if node.role in ("list", "table") and node.box.share_in(glow) > 0.8]
        is_one_list = len(lists) == 1 and len(inside) <= len(lists[0].children) + 1
        return highlighted(lists[0]) or lists[0].children[0] if is_one_list else None
    reach = Box(glow.x, glow.y, glow.width + POINTER_REACH * glow.height, glow.height)
    after = [node for node in leaves.touching(reach) if node.box.level_with(glow) and node.name]
    return min(after, key=lambda node: node.box.x, default=None) if glow.width < 2 * glow.height else None
