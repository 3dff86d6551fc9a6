"""A control's name, role and state must be those that it shows, and it must take the focus."""

from collections import Counter
from collections.abc import Iterator

from ...messages import tr
from ...schema.app_tree import BUTTON_ROLES, CONTROL_ROLES, FIELD_ROLES, MENU_ROLES
from ...schema.atspi_names import AtspiRole, AtspiState
from ...schema.nodes import CONTROLS, Node
from ...schema.roles import Doubt, Role, State
from ...tree.speech.descriptions import role_words
from ..results import Result, verdict
from ..screen import Entry, Screen
from .trust import SURE, carries, is_certain, is_wordy

ROWS = {
    AtspiRole.TABLE_CELL,
    AtspiRole.LIST_ITEM,
    AtspiRole.TREE_ITEM,
    AtspiRole.TABLE_ROW,
    AtspiRole.TABLE_COLUMN_HEADER,
    AtspiRole.COLUMN_HEADER,
}
CHECKS = {AtspiRole.CHECK_BOX, AtspiRole.TOGGLE_BUTTON, AtspiRole.SWITCH, AtspiRole.CHECK_MENU_ITEM}
PRESSED = CONTROL_ROLES - FIELD_ROLES - {AtspiRole.SLIDER, AtspiRole.DIAL}
# Toolkits draw many a role as a button.
FITTING = {
    Role.BUTTON: CONTROL_ROLES,
    Role.TAB: PRESSED,
    Role.MENUITEM: PRESSED | {AtspiRole.LABEL},
    Role.LINK: PRESSED | FIELD_ROLES | {AtspiRole.LABEL},
    Role.CHECKBOX: CHECKS | MENU_ROLES,
    Role.SWITCH: CHECKS,
    Role.RADIO: {AtspiRole.RADIO_BUTTON} | MENU_ROLES,
    Role.SLIDER: {AtspiRole.SLIDER, AtspiRole.DIAL, AtspiRole.SCROLL_BAR, AtspiRole.PROGRESS_BAR, AtspiRole.LEVEL_BAR},
    Role.COMBOBOX: BUTTON_ROLES | FIELD_ROLES | {AtspiRole.COMBO_BOX, AtspiRole.MENU, AtspiRole.MENU_ITEM},
    Role.TEXTFIELD: FIELD_ROLES | {AtspiRole.COMBO_BOX, AtspiRole.TERMINAL},
}
UNMISTAKABLE = {Role.BUTTON, Role.CHECKBOX, Role.RADIO, Role.SWITCH, Role.SLIDER}
REACHED_BY_ARROWS = MENU_ROLES | {AtspiRole.PAGE_TAB, AtspiRole.COMBO_BOX, AtspiRole.LINK}


def missing_name(screen: Screen) -> Iterator[Result]:
    for entry in screen.controls:
        if entry.role in MENU_ROLES and entry.box.height < 12 * screen.scale:  # a separator
            continue
        node = screen.recognised(entry)
        name = node.name if node and not node.doubts - {Doubt.STATE, Doubt.VALUE} else ""
        message = tr('It looks like "{name}".', name=name) if name else tr("a11yd cannot suggest one.")
        # A cell's editor or a row's own button is read with its row.
        is_sure = not entry.is_within(*ROWS) and (node is not None or entry.role in FIELD_ROLES)
        yield Result("missing-name", verdict(entry.node.is_nameless, is_sure), entry, message, name)


def mismatches(screen: Screen) -> Iterator[Result]:
    for node in screen.stops:
        if node.role in CONTROLS and (entry := screen.twin(node)) and entry.role not in ROWS:
            is_one_thing = node.box.share_in(entry.box) > 0.6 and len(_recognised_in(screen, entry)) == 1
            is_sure = is_one_thing and is_certain(node)
            yield from _role(node, entry, is_sure)
            if entry.role in CONTROL_ROLES and is_one_thing:
                yield from _label(node, entry, is_sure)
                yield from _state(node, entry, is_sure)


def not_focusable(screen: Screen) -> Iterator[Result]:
    own = [entry for entry in screen.controls if entry.is_enabled and entry.role not in REACHED_BY_ARROWS]
    takes_focus = Counter(_is_focusable(entry) for entry in own if not entry.is_within(AtspiRole.TOOL_BAR))
    for entry in own:
        siblings = entry.ancestors[-1].children if entry.role == AtspiRole.RADIO_BUTTON else ()
        is_reached = _is_focusable(entry) or any(AtspiState.FOCUSABLE in sibling.states for sibling in siblings)
        # A tool bar, a keypad or a tab's cross usually repeats a menu entry or a key, which a11yd cannot tell.
        node = screen.recognised(entry)
        is_worded = node is not None and is_wordy(node, node.name) and bool(node.lines or node.label)
        is_sure = (
            is_worded
            and takes_focus[True] > takes_focus[False]
            and not entry.is_within(AtspiRole.TOOL_BAR, AtspiRole.STATUS_BAR, *ROWS)
        )
        yield Result("not-focusable", verdict(not is_reached, is_sure), entry, tr("It is enabled, and not focusable."))


def _is_focusable(entry: Entry) -> bool:
    return any(AtspiState.FOCUSABLE in node.states for node in entry.node.walk())


def _recognised_in(screen: Screen, entry: Entry) -> list[Node]:
    return [node for node in screen.stops if node.role in CONTROLS and entry.box.contains(node.box.centre)]


def _role(node: Node, entry: Entry, is_sure: bool) -> Iterator[Result]:
    is_wrong = entry.role not in FITTING[node.role] and entry.role != AtspiRole.SCROLL_BAR
    is_sure = is_sure and node.role in UNMISTAKABLE and node.box.iou(entry.box) > 0.5 - 0.4 * node.is_checkable
    is_sure = is_sure and (node.role != Role.BUTTON or (bool(node.lines) and is_wordy(node, node.name)))
    if node.is_checkable and entry.role not in CONTROL_ROLES:  # a legend's swatch looks much like a mark
        is_sure = is_sure and node.confidence > SURE
    message = tr("It looks like this: {role}.", role=role_words(node.role))
    yield Result("role-mismatch", verdict(is_wrong, is_sure), entry, message)


def _label(node: Node, entry: Entry, is_sure: bool) -> Iterator[Result]:
    is_printed_on_it = bool(node.lines) and node.role not in (Role.TEXTFIELD, Role.COMBOBOX) and node.label is None
    if (
        entry.node.name
        and entry.role != AtspiRole.COMBO_BOX
        and (is_printed_on_it or node.label)
        and is_wordy(node, node.name)
    ):
        names = " ".join(inner.name for inner in entry.node.walk()[: None if entry.role != AtspiRole.PAGE_TAB else 1])
        # Which text labels a field is a guess, and some buttons print their value.
        is_sure = is_sure and is_printed_on_it and entry.role in PRESSED
        message = tr('It shows "{words}".', words=node.name)
        is_wrong = not carries(entry.node.name, node.name) and not carries(node.name, entry.node.name)
        yield Result(
            "label-mismatch", verdict(is_wrong, is_sure and not carries(names, node.name)), entry, message, node.name
        )


def _state(node: Node, entry: Entry, is_sure: bool) -> Iterator[Result]:
    states = entry.node.states
    if node.is_checkable and State.MIXED not in node.states and AtspiState.INDETERMINATE not in states:
        looks_on = State.CHECKED in node.states
        message = (
            tr("It looks checked, and reports that it is not.")
            if looks_on
            else tr("It looks clear, and reports that it is checked.")
        )
        is_sure = is_sure and Doubt.STATE not in node.doubts and entry.role in CHECKS | {AtspiRole.RADIO_BUTTON}
        if looks_on != bool(states & {AtspiState.CHECKED, AtspiState.PRESSED}):
            yield Result("state-mismatch", verdict(True, is_sure), entry, message)
            return
    looks_disabled = State.DISABLED in node.states
    message = (
        tr("It looks disabled, and reports that it is not.")
        if looks_disabled
        else tr("It looks enabled, and reports that it is not.")
    )
    yield Result("state-mismatch", verdict(looks_disabled == entry.is_enabled, is_sure=False), entry, message)
