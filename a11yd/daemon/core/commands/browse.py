"""Moves the browse cursor."""

from ....messages import tr
from ....schema.actions import JUMPS, Action, Kind
from ....tree.browse.navigation import found
from ....tree.speech import descriptions
from ..model.bindings import Mode
from ..model.effects import Say
from ..model.jobs import Refresh
from ..model.state import DaemonState, Visit
from ..model.steps import Steps
from ..windows.announcer import hushed
from ..windows.modes import set_mode
from . import scroller

FINDS = (Action.FIND, Action.FIND_NEXT, Action.FIND_PREVIOUS)
DEAD_ENDS = {
    **dict.fromkeys((Action.NEXT, Action.PAGE_DOWN), tr("End.")),
    **dict.fromkeys((Action.PREVIOUS, Action.PAGE_UP), tr("Top.")),
    Action.LEFT: tr("Start of row."),
    Action.RIGHT: tr("End of row."),
    **dict.fromkeys(FINDS, tr("Not found.")),
}
KIND_WORDS = {
    Kind.CONTROL: tr("control"),
    Kind.BUTTON: tr("button"),
    Kind.ENTRY: tr("entry"),
    Kind.CHECKBOX: tr("check box"),
    Kind.RADIO: tr("radio button"),
    Kind.COMBOBOX: tr("combo box"),
    Kind.HEADING: tr("heading"),
    Kind.TABLE: tr("table"),
    Kind.GRAPHIC: tr("graphic"),
    Kind.LIST: tr("list"),
    Kind.SECTION: tr("section"),
}


def move(state: DaemonState, visit: Visit, action: Action, text: str = "") -> Steps[None]:
    focus, mode, cursor = visit.focus, visit.mode, visit.cursor
    if mode != Mode.BROWSING:
        set_mode(state, visit, Mode.BROWSING)
    if action in FINDS:
        state.memory.search = text = text or state.memory.search
        there = found(cursor.scope, cursor.node, text, action != Action.FIND_PREVIOUS) if text else None
        has_skipped = False
    else:
        there, has_skipped = yield from scroller.step(state, visit, action)
    if there is None:
        kind = KIND_WORDS[JUMPS[action].kind] if action in JUMPS else tr("list item")
        yield Say(DEAD_ENDS.get(action) or tr("No {role} here.", role=kind))
    else:
        cursor.go_to(there, state.now)
        if focus and there.id == focus.id:
            yield Say(descriptions.described(there))
    if has_skipped:
        yield Say(tr("Scrolled far. Some rows may have been skipped."))
    if mode == Mode.APP:
        yield Say(tr("Browse mode on."))
    elif mode == Mode.AT_FIELD:
        yield Say(tr("Browse mode."))


def toggle_plain_text(state: DaemonState, visit: Visit) -> Steps[None]:
    here = visit.cursor.node
    set_mode(state, visit, Mode.BROWSING)
    visit.is_plain = not visit.is_plain
    yield from hushed(state, visit, iter(Refresh(once_drawn=False)))
    if there := next((stop for stop in visit.cursor.scope.leaves() if here and stop.box.touches(here.box)), None):
        visit.cursor.go_to(there, state.now)
    yield Say(tr("Plain text.") if visit.is_plain else tr("Controls."))
