"""An app that takes the whole keyboard, as for a menu inside its window or for a remote screen.

Its keys can then be held back only on the physical keyboards. That would also keep them from a lock screen, so it is
done only where the user has just acted in the app and nothing covers it, and only for as long as the grab lasts.
"""

from ....messages import tr
from ....schema.actions import Action
from ....schema.keys import ANSWER_TIME, KeyboardHolder
from ..model.bindings import GUARDED, Mode
from ..model.effects import Say
from ..model.jobs import IsUncovered
from ..model.state import DaemonState, Visit
from ..model.steps import Steps, Wait, sleep
from .modes import set_mode

OPENING = 2.0  # seconds after the user acts, in which a grab is taken to come of that
CLOSING = 0.5  # seconds for which a menu may still be drawn once its grab has ended
LASTING = 0.2  # seconds after which a grab is more than a passing one


def see_holder(state: DaemonState, holder: KeyboardHolder) -> Steps[None]:
    follows_orcas_key = not state.reader_needs_keys and state.now - state.keyboard.orca_key_at < ANSWER_TIME
    if holder != KeyboardHolder.NOBODY and follows_orcas_key:
        holder = KeyboardHolder.READER
    state.keyboard.holder = holder
    if (visit := state.visit) is None:
        return
    visit.overrules_grab = visit.missed_a_key = False
    if holder == KeyboardHolder.APP and state.now - max(visit.clicked_at, visit.key_at) < OPENING:
        visit.has_menu_grab = not (state.window and state.window.popups)
    elif not (yield from Wait(lambda: state.keyboard.holder != holder, CLOSING)):
        visit.has_menu_grab = False


def run(state: DaemonState, visit: Visit) -> Steps[None]:
    while True:
        yield from Wait(lambda: _was_asked_for(state, visit) or _loses_keys(state, visit))
        holder, was_asked_for = state.keyboard.holder, _was_asked_for(state, visit)
        if not was_asked_for:
            yield from sleep(LASTING)
        if not (yield from IsUncovered()):
            yield from sleep(LASTING)
        elif was_asked_for:
            visit.overrules_grab = state.keyboard.holder == holder
        elif _loses_keys(state, visit) and not _was_asked_for(state, visit):
            set_mode(state, visit, Mode.APP)
            key = state.bindings.spoken(Action.BROWSE_TOGGLE)
            yield Say(tr("This window has taken the keyboard, so browse mode is off. Press {key} to browse.", key=key))


def _was_asked_for(state: DaemonState, visit: Visit) -> bool:
    match state.keyboard.holder:
        case KeyboardHolder.APP:
            acted_at = max(visit.browse_asked_at, visit.clicked_at, visit.key_at)
        case KeyboardHolder.UNKNOWN:
            acted_at = max(visit.browse_asked_at, visit.clicked_at)
        case _:
            return False
    return not visit.overrules_grab and state.now - acted_at < OPENING


def _loses_keys(state: DaemonState, visit: Visit) -> bool:
    """The keys of an open pop-up are held on the physical keyboards anyway."""
    holder, has_popup = state.keyboard.holder, bool(state.window and state.window.popups)
    if holder in (KeyboardHolder.NOBODY, KeyboardHolder.READER) or visit.overrules_grab or has_popup:
        return False
    return visit.mode in GUARDED and visit.has_greeted and (holder != KeyboardHolder.SHORTCUT or visit.missed_a_key)
