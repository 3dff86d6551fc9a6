"""Where each browse command leads."""

import unicodedata

from ...schema.actions import JUMPS, Action, Kind
from ...schema.copying import replace
from ...schema.nodes import CONTROLS, Node
from ...schema.roles import Role, State
from ..tracking.focus import id_of

SCREENFUL = 10
ROLES = {
    Kind.BUTTON: {Role.BUTTON},
    Kind.ENTRY: {Role.TEXTFIELD},
    Kind.CHECKBOX: {Role.CHECKBOX, Role.SWITCH},
    Kind.RADIO: {Role.RADIO},
    Kind.COMBOBOX: {Role.COMBOBOX},
    Kind.HEADING: {Role.HEADING},
    Kind.TABLE: {Role.TABLE},
    Kind.LIST: {Role.LIST},
    Kind.SECTION: {Role.MENUBAR, Role.MENU, Role.TABLIST, Role.TOOLBAR, Role.LIST, Role.TABLE, Role.PANEL},
}
# The moves through every stop in reading order, and whether each goes forwards.
STEPS = {Action.NEXT: True, Action.PAGE_DOWN: True, Action.PREVIOUS: False, Action.PAGE_UP: False}
SIDEWAYS = {Action.LEFT: -1, Action.RIGHT: 1}
BY_LINES = {Action.NEXT_CONTROL: Action.NEXT, Action.PREVIOUS_CONTROL: Action.PREVIOUS}  # in plain text
MOVES = {Action.FIRST, Action.LAST, *STEPS, *SIDEWAYS, *JUMPS}


def moved(scope: Node, here: Node | None, move: Action) -> Node | None:
    """The node that a move leads to from `here`, or None if it leads nowhere."""
    stops = scope.leaves()
    if not stops:
        return None
    if State.PLAIN in scope.states:
        return _in_plain_lines(scope, here, move)
    ids = [stop.id for stop in stops]
    index = ids.index(here.id) if here and here.id in ids else None
    after, before = (stops, stops[::-1]) if index is None else (stops[index + 1 :], stops[:index][::-1])
    if move in (Action.FIRST, Action.LAST):
        return stops[0 if move == Action.FIRST else -1]
    if move in SIDEWAYS:
        return stops[0] if here is None or index is None else _along(stops, here, SIDEWAYS[move])
    if jump := JUMPS.get(move):
        ahead, behind = (after, before) if jump.is_forwards else (before, after)
        wanted = _wanted(scope, jump.kind)
        return next((stop for stop in [*ahead, *behind[::-1], *([here] if here else [])] if stop.id in wanted), None)
    if not (ahead := after if STEPS[move] else before):
        return None
    if move in (Action.PAGE_DOWN, Action.PAGE_UP):
        return ahead[:SCREENFUL][-1]
    return _next_row(scope, here, ahead) if here and here.slot else ahead[0]


def _in_plain_lines(scope: Node, here: Node | None, move: Action) -> Node | None:
    """Left and Right go by words, and all other moves by lines."""
    line = next((line for line in scope.children if here and line.find(here.id)), None)
    if line and move in SIDEWAYS:
        words = [word for own in scope.children for word in own.children or (own,)]
        if here is line and line.children and move == Action.RIGHT:
            return line.children[0]
        ids = [word.id for word in words]
        index = ids.index(line.children[0].id if here is line and line.children else (here or line).id)
        index += SIDEWAYS[move]
        return words[index] if 0 <= index < len(words) else None
    bare = replace(scope, states=frozenset(), children=tuple(replace(own, children=()) for own in scope.children))
    return scope.find(id_of(moved(bare, line, BY_LINES.get(move, move))))


def found(scope: Node, here: Node | None, text: str, forwards: bool) -> Node | None:
    """The next stop that has the text, whatever its case and accents. The search wraps."""
    is_plain = State.PLAIN in scope.states
    stops = [stop for stop in scope.leaves() if (stop.role != Role.WORD if is_plain else not stop.children)]
    stops = stops if forwards else stops[::-1]
    start = next((index + 1 for index, stop in enumerate(stops) if here and stop.find(here.id)), 0)
    wanted = _folded(text)
    return next(
        (stop for stop in stops[start:] + stops[:start] if wanted in _folded(f"{stop.name} {stop.value}")), None
    )


def _folded(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def _next_row(scope: Node, here: Node, ahead: list[Node]) -> Node | None:
    """In a table, Down and Up keep to the column. The screen reader reads the rest of the row."""
    cells = next({cell.id for cell in table.children} for table in scope.walk() if here in table.children)
    beyond = [stop for stop in ahead if not (stop.id in cells and _row(stop) == _row(here))]
    if not beyond or beyond[0].id not in cells:
        return beyond[0] if beyond else None
    row = [stop for stop in beyond if stop.id in cells and _row(stop) == _row(beyond[0])]
    return min(row, key=lambda stop: abs(_column(stop) - _column(here)))


def _row(cell: Node) -> int:
    return cell.slot.row if cell.slot else 0


def _column(cell: Node) -> int:
    return cell.slot.column if cell.slot else 0


def _wanted(scope: Node, kind: Kind) -> set[int]:
    """A container is entered at its first item; Tab stops in a list or a table once, at its selection."""
    nodes = list(scope.walk())
    if kind == Kind.CONTROL:
        lists = [node.children for node in nodes if node.role in (Role.LIST, Role.TABLE)]
        entries = [next((item for item in items if State.SELECTED in item.states), items[0]) for items in lists]
        listed = {item.id for items in lists for item in items}
        loose = [node for node in nodes if node.role == Role.GROUP and node.id not in listed]
        return {node.id for node in nodes if node.role in CONTROLS} | {entry.id for entry in entries + loose}
    if kind == Kind.GRAPHIC:
        return {node.id for node in nodes if node.has_picture}
    return {node.leaves()[0].id for node in nodes if node.role in ROLES[kind] and node.leaves()}


def _along(stops: list[Node], here: Node, sign: int) -> Node | None:
    def distance(stop: Node) -> int:
        return sign * (stop.box.centre[0] - here.box.centre[0])

    return min(
        (stop for stop in stops if stop.box.level_with(here.box) and distance(stop) > 0), key=distance, default=None
    )
