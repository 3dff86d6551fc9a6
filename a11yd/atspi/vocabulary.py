"""Our roles and states in AT-SPI's terms."""

from ..messages import tr
from ..schema.atspi_names import AtspiRole, AtspiState
from ..schema.nodes import CONTAINERS, OPERABLE, Node
from ..schema.roles import Role, State
from . import constants

ROLES = {
    Role.APPLICATION: AtspiRole.APPLICATION,
    Role.WINDOW: AtspiRole.FRAME,
    Role.NOTIFICATION: AtspiRole.NOTIFICATION,
    Role.BUTTON: AtspiRole.PUSH_BUTTON,
    Role.CHECKBOX: AtspiRole.CHECK_BOX,
    Role.SWITCH: AtspiRole.CHECK_BOX,
    Role.RADIO: AtspiRole.RADIO_BUTTON,
    Role.TAB: AtspiRole.PAGE_TAB,
    Role.LINK: AtspiRole.LINK,
    Role.MENUITEM: AtspiRole.MENU_ITEM,
    Role.COMBOBOX: AtspiRole.COMBO_BOX,
    Role.SLIDER: AtspiRole.SLIDER,
    Role.TEXTFIELD: AtspiRole.ENTRY,
    Role.TEXT: AtspiRole.LABEL,
    Role.HEADING: AtspiRole.HEADING,
    Role.ICON: AtspiRole.ICON,
    Role.IMAGE: AtspiRole.IMAGE,
    Role.ITEM: AtspiRole.LIST_ITEM,
    Role.HEADER: AtspiRole.TABLE_COLUMN_HEADER,
    Role.PROGRESS: AtspiRole.PROGRESS_BAR,
    Role.MENUBAR: AtspiRole.MENU_BAR,
    Role.MENU: AtspiRole.MENU,
    Role.TABLIST: AtspiRole.PAGE_TAB_LIST,
    Role.TOOLBAR: AtspiRole.TOOL_BAR,
    Role.LIST: AtspiRole.LIST_BOX,
    Role.TABLE: AtspiRole.TABLE,
    Role.CELL: AtspiRole.TABLE_CELL,
    Role.PANEL: AtspiRole.PANEL,
    Role.GROUP: AtspiRole.LIST_ITEM,
    Role.WORD: AtspiRole.LABEL,
}
LABEL_FOR, LABELLED_BY, MEMBER_OF = 1, 2, 5
WITH_TEXT = {
    Role.TEXT,
    Role.HEADING,
    Role.HEADER,
    Role.TEXTFIELD,
    Role.COMBOBOX,
    Role.ITEM,
    Role.CELL,
    Role.GROUP,
    Role.WORD,
}
SELECTABLE = {Role.ITEM, Role.TAB, Role.CELL, Role.GROUP}


def role_of(node: Node) -> tuple[int, AtspiRole]:
    name = ROLES[node.role]
    if State.PASSWORD in node.states:
        name = AtspiRole.PASSWORD_TEXT
    elif State.CHECKABLE in node.states:
        name = AtspiRole.CHECK_MENU_ITEM
    return constants.ROLES.index(name), name


def states_of(node: Node, focused: bool) -> set[AtspiState]:
    if node.role == Role.APPLICATION:
        return set()
    wide = node.box.width >= node.box.height
    holds = {
        AtspiState.SHOWING: True,
        AtspiState.VISIBLE: True,
        AtspiState.ACTIVE: node.role == Role.WINDOW,
        AtspiState.ENABLED: State.DISABLED not in node.states,
        AtspiState.SENSITIVE: State.DISABLED not in node.states,
        AtspiState.FOCUSABLE: focused or node.role == Role.MENU or node.role not in CONTAINERS | {Role.NOTIFICATION},
        AtspiState.FOCUSED: focused,
        AtspiState.CHECKABLE: node.is_checkable,
        AtspiState.CHECKED: State.CHECKED in node.states,
        AtspiState.INDETERMINATE: State.MIXED in node.states,
        AtspiState.SELECTABLE: node.role in SELECTABLE,
        AtspiState.SELECTED: node.role in SELECTABLE and State.SELECTED in node.states,
        AtspiState.EDITABLE: node.role == Role.TEXTFIELD,
        AtspiState.MULTI_LINE: State.MULTILINE in node.states,
        AtspiState.SINGLE_LINE: node.role == Role.TEXTFIELD and State.MULTILINE not in node.states,
        AtspiState.HORIZONTAL: node.role == Role.SLIDER and wide,
        AtspiState.VERTICAL: node.role == Role.SLIDER and not wide,
    }
    return {state for state, true in holds.items() if true}


def interfaces_of(node: Node) -> list[str]:
    has = {
        "Accessible": True,
        "Application": node.role == Role.APPLICATION,
        "Component": node.role != Role.APPLICATION,
        "Action": node.role in OPERABLE or node.role == Role.MENU,
        "Text": node.role in WITH_TEXT,
        "Value": node.position is not None,
        "Selection": node.role in (Role.LIST, Role.TABLIST, Role.TABLE),
        "Table": node.role == Role.TABLE,
        "TableCell": node.slot is not None and node.slot.row >= 0,
    }
    return [name for name, true in has.items() if true]


def description_of(node: Node) -> str:
    """The browse cursor is not the selection. Orca says so by itself for a list item, but not for a tab."""
    unselected = node.role == Role.TAB and State.SELECTED not in node.states
    return ", ".join(filter(None, [tr("not selected") * unselected, node.description]))
