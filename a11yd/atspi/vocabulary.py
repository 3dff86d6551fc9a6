"""Our roles and states in AT-SPI's terms."""

from ..messages import tr
from ..schema.nodes import CONTAINERS, OPERABLE, Node
from . import constants

ROLES = {
    "application": "application", "window": "frame", "notification": "notification",
    "button": "push button", "checkbox": "check box", "switch": "check box",
    "radio": "radio button", "tab": "page tab", "link": "link", "menuitem": "menu item",
    "combobox": "combo box", "slider": "slider", "textfield": "entry", "text": "label",
    "heading": "heading", "icon": "icon", "image": "image", "item": "list item",
    "header": "table column header", "progress": "progress bar", "menubar": "menu bar",
    "menu": "menu", "tablist": "page tab list", "toolbar": "tool bar", "list": "list box",
    "table": "table", "cell": "table cell", "panel": "panel", "group": "list item",
    "word": "label",
}  # fmt: skip
LABEL_FOR, LABELLED_BY, MEMBER_OF = 1, 2, 5
WITH_TEXT = {"text", "heading", "header", "textfield", "combobox", "item", "cell", "group", "word"}
SELECTABLE = {"item", "tab", "cell", "group"}


def role_of(node: Node) -> tuple[int, str]:
    special = "password text" if "password" in node.states else "check menu item" * ("checkable" in node.states)
    name = special or ROLES[node.role]
    return constants.ROLES.index(name), name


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
        "focusable": focused or node.role == "menu" or node.role not in CONTAINERS | {"notification"},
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
    bits = sum(1 << constants.STATES.index(state) for state in states)
    return [bits & 0xFFFFFFFF, bits >> 32]


def interfaces_of(node: Node) -> list[str]:
    has = {
        "Accessible": True,
        "Application": node.role == "application",
        "Component": node.role != "application",
        "Action": node.role in OPERABLE or node.role == "menu",
        "Text": node.role in WITH_TEXT,
        "Value": node.position is not None,
        "Selection": node.role in ("list", "tablist", "table"),
        "Table": node.role == "table",
        "TableCell": node.slot is not None and node.slot.row >= 0,
    }
    return [name for name, true in has.items() if true]


def description_of(node: Node) -> str:
    """The browse cursor is not the selection. Orca says so by itself for a list item, but not for a tab."""
    unselected = node.role == "tab" and "selected" not in node.states
    return ", ".join(filter(None, [tr("not selected") * unselected, node.description]))
