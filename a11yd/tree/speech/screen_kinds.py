"""Names the kind of a screen, where exactly one kind fits."""

from collections import Counter
from enum import StrEnum

from ...schema.geometry import Box
from ...schema.nodes import CONTROLS, Node
from ...schema.roles import Role, State

OPTIONS = (Role.CHECKBOX, Role.RADIO, Role.SWITCH, Role.COMBOBOX, Role.SLIDER)
ROWS = (Role.ITEM, Role.CELL, Role.GROUP)
SURE = 0.8
TRANSPORT = {"next track", "previous track", "fast forward", "rewind", "volume", "mute", "shuffle", "repeat"}


class ScreenKind(StrEnum):
    """What a screen is for."""

    UNKNOWN = ""
    LOGIN = "login"
    SETTINGS = "settings"
    EDITOR = "editor"
    DIALOG = "dialog"
    MEDIA = "media"
    LIST = "list"


def kind_of(root: Node) -> ScreenKind:
    stops = root.leaves()
    counts = Counter(node.role for node in stops)
    options, rows = (sum(counts[role] for role in roles) for roles in (OPTIONS, ROWS))
    controls = sum(counts[role] for role in CONTROLS)
    named = [node.role for node in stops if node.role in OPTIONS and node.name and node.confidence > SURE]
    passwords = sum(State.PASSWORD in node.states for node in stops)
    icons = {node.name for node in stops if node.role in (Role.BUTTON, Role.ICON) and not node.lines}

    def share(boxes: list[Box]) -> float:
        return max((box.area for box in boxes), default=0) / root.box.area

    areas = [node.box for node in stops if State.MULTILINE in node.states]
    lists = [node.box for node in root.walk() if node.role in (Role.LIST, Role.TABLE)]
    fields, buttons = counts[Role.TEXTFIELD], [node for node in stops if node.role == Role.BUTTON]
    texts = [node for node in stops if node.role in (Role.TEXT, Role.HEADING) and len(node.name.split()) > 2]
    # As a search does, whose options are not settings.
    opens_with_a_field = next((node.role for node in stops if node.role in CONTROLS - {Role.BUTTON}), "") in (
        Role.TEXTFIELD,
        Role.COMBOBOX,
    )
    fits = {
        ScreenKind.LOGIN: passwords == 1 and fields <= 2 and options <= 1 and not rows and 0 < len(buttons) <= 4,
        ScreenKind.SETTINGS: len(named) >= 4
        and set(named) != {Role.RADIO}
        and 2 * len(named) > options
        and controls < 45
        and 2 * options >= controls - counts[Role.TAB]
        and 2 * rows < 3 * options
        and not counts[Role.MENUITEM]
        and share(areas) < 0.2
        and not opens_with_a_field,
        ScreenKind.LIST: rows >= 8 and rows > 3 * options and share(lists) > 0.3 and not areas,
        ScreenKind.EDITOR: share(areas) > 0.5 and counts[Role.MENUITEM] >= 3 and bool(icons & {"undo", "redo"}),
        ScreenKind.DIALOG: 0 < len(texts) <= 4
        and len(stops) <= 9
        and 0 < len(buttons) == controls <= 4
        and all(button.lines and button.box.y >= texts[-1].box.bottom for button in buttons),
        ScreenKind.MEDIA: bool(icons & {"play", "pause"} and icons & TRANSPORT and counts[Role.SLIDER])
        and options <= 4,
    }
    kinds = [kind for kind, does_fit in fits.items() if does_fit]
    return kinds[0] if len(kinds) == 1 else ScreenKind.UNKNOWN
