"""Our roles and states in AT-SPI's numbers, from atspi-constants.h."""

from ..schema.nodes import CONTAINERS, OPERABLE, Node

ROLES = {
    "application": (75, "application"), "window": (23, "frame"), "notification": (101, "notification"),
    "button": (43, "push button"), "checkbox": (7, "check box"), "switch": (7, "check box"),
    "radio": (44, "radio button"), "tab": (37, "page tab"), "link": (88, "link"), "menuitem": (35, "menu item"),
    "combobox": (11, "combo box"), "slider": (51, "slider"), "textfield": (79, "entry"), "text": (29, "label"),
    "heading": (83, "heading"), "icon": (26, "icon"), "image": (27, "image"), "item": (32, "list item"),
    "header": (57, "table column header"), "progress": (42, "progress bar"), "menubar": (34, "menu bar"),
    "menu": (33, "menu"), "tablist": (38, "page tab list"), "toolbar": (63, "tool bar"), "list": (98, "list box"),
    "table": (55, "table"), "cell": (56, "table cell"), "panel": (39, "panel"), "group": (32, "list item"),
}  # fmt: skip
STATES = {
    "active": 1, "checked": 4, "editable": 7, "enabled": 8, "focusable": 11, "focused": 12, "horizontal": 14,
    "multi-line": 17, "selectable": 22, "selected": 23, "sensitive": 24, "showing": 25, "single-line": 26,
    "vertical": 29, "visible": 30, "indeterminate": 32, "checkable": 41,
}  # fmt: skip
LABEL_FOR, LABELLED_BY, MEMBER_OF = 1, 2, 5
SELECTABLE = {"item", "tab", "cell", "group"}


def role_of(node: Node) -> tuple[int, str]:
    if "password" in node.states:
        return 40, "password text"
    if "checkable" in node.states:
        return 8, "check menu item"
    return ROLES[node.role]


def states_of(node: Node, focused: bool) -> set[str]:
    if node.role == "application":
        return set()
    wide = node.box.width >= node.box.height
    holds = {
        "showing": True,
        "visible": True,
        "active": node.role == "window",
        "enabled": "disabled" not in node.states,
        "sensitive": "disabled" not in node.states,
        "focusable": node.role not in CONTAINERS | {"notification"},
        "focused": focused,
        "checkable": node.is_checkable,
        "checked": "checked" in node.states,
        "indeterminate": "mixed" in node.states,
        "selectable": node.role in SELECTABLE,
        "selected": node.role in SELECTABLE and "selected" in node.states,
        "editable": node.role == "textfield",
        "multi-line": "multiline" in node.states,
        "single-line": node.role == "textfield" and "multiline" not in node.states,
        "horizontal": node.role == "slider" and wide,
        "vertical": node.role == "slider" and not wide,
    }
    return {state for state, true in holds.items() if true}


def packed(states: set[str]) -> list[int]:
    bits = sum(1 << STATES[state] for state in states)
    return [bits & 0xFFFFFFFF, bits >> 32]


def interfaces_of(node: Node) -> list[str]:
    has = {
        "Accessible": True,
        "Application": node.role == "application",
        "Component": node.role != "application",
        "Action": node.role in OPERABLE,
        # A multi-line field's text is in its children. Flat review would read it twice.
        "Text": node.role in ("text", "heading", "textfield", "combobox", "item", "cell", "group")
        and not node.children,
        "Value": node.position is not None,
        "Selection": node.role in ("list", "tablist", "table"),
        "Table": node.role == "table",
        "TableCell": node.slot is not None and node.slot.row >= 0,
    }
    return [name for name, true in has.items() if true]


def description_of(node: Node) -> str:
    """The browse cursor is not the selection. Orca says so by itself for a list item, but not for a tab."""
    unselected = node.role == "tab" and "selected" not in node.states
    return ", ".join(filter(None, ["not selected" * unselected, node.description]))
