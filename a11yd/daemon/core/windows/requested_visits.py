"""Reads the window, the screen or the focused object on request, whatever the app exposes."""

from ....live.scope import Scope
from ....messages import tr
from ....schema.actions import Action
from ....schema.copying import replace
from ....schema.errors import A11ydError
from ....schema.geometry import Box
from ..model.bindings import Mode
from ..model.jobs import FindOwnFocus, ListWindows, PrepareCapture
from ..model.state import DaemonState
from ..model.steps import Steps, sleep
from . import partial_trees, window_tracker
from .visits import begin_visit, end_visit

RECOGNISING = (Action.RECOGNISE_WINDOW, Action.RECOGNISE_SCREEN, Action.RECOGNISE_OBJECT)
OBJECT_MARGIN = 6  # pixels
DIALOG_CLOSING = 1  # seconds


def recognise(state: DaemonState, action: Action) -> Steps[None]:
    window, stay = state.window, state.stay
    is_screen = action == Action.RECOGNISE_SCREEN or (window is None and not state.knows_every_window)
    is_on_bus = bool((stay and stay.own_frame) or (state.visit and state.visit.scope.is_on_bus))
    is_asked_for = is_on_bus or is_screen or action == Action.RECOGNISE_OBJECT
    scope = Scope(is_on_bus=is_on_bus, is_asked_for=is_asked_for, is_screen=is_screen)
    if window is None and not is_screen:
        raise A11ydError(tr("No window has the focus."))
    for shown in (yield from ListWindows()) if is_screen else filter(None, [window]):
        state.configuration.settings.require_readable(shown.app)
    state.awaiting_permission = action if is_asked_for else None  # in case the desktop asks the user first
    yield from PrepareCapture(None if is_screen else window)
    state.awaiting_permission = None
    if action == Action.RECOGNISE_OBJECT and not is_screen:
        scope = replace(scope, part=(yield from _focused_box(state)).grown(OBJECT_MARGIN, OBJECT_MARGIN))
    if state.stay is stay and not (state.is_paused or state.is_locked):
        visit = yield from begin_visit(state, scope, Mode.BROWSING)
        visit.browse_asked_at = state.now


def end(state: DaemonState) -> Steps[None]:
    """The window is read as it was before the request."""
    end_visit(state)
    if state.stay is None or state.stay.own_frame is None:
        yield from window_tracker.begin_stay(state)
        return
    yield from partial_trees.see_gaps(state, state.stay.gaps)
    if state.visit:
        state.visit.has_greeted = True


def retry(state: DaemonState) -> Steps[None]:
    """Once the user has allowed a11yd to see the screen."""
    if action := state.awaiting_permission:
        yield from sleep(DIALOG_CLOSING)
        yield from recognise(state, action)
    elif state.visit and not state.visit.snapshot:
        yield from window_tracker.begin_stay(state)


def _focused_box(state: DaemonState) -> Steps[Box]:
    box = None
    if state.visit and state.window and (target := state.visit.target):
        box = state.window.from_surface(target.snapshot.window.surface, target.node.box)
    elif state.stay and state.stay.own_frame:
        box = yield from FindOwnFocus()
    if not (box and state.window and box.overlap(state.window.surface.bounds).area):
        raise A11ydError(tr("a11yd cannot tell where the focus is."))
    return box
