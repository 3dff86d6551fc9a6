"""Begins and ends a visit."""

from ....live.scope import Scope
from ..model.bindings import GUARDED, Mode
from ..model.state import DaemonState, Visit
from ..model.steps import Start, Steps
from . import announcer, app_grab, intro

REMEMBERED_CURSORS = 8


def begin_visit(state: DaemonState, scope: Scope, mode: Mode | None = None) -> Steps[Visit]:
    """With no mode, it is the one that the app was left in."""
    end_visit(state)
    app = state.window.app if state.window and not scope.is_screen else ""
    was_browsed = app in state.memory.browsed_apps and not scope.gaps
    state.visit = visit = Visit(scope, app, mode or (Mode.BROWSING if was_browsed else Mode.APP))
    for handler in (intro.run, announcer.run, app_grab.run):
        yield Start(handler(state, visit), visit)
    return visit


def end_visit(state: DaemonState) -> None:
    visit, memory, keyboard = state.visit, state.memory, state.keyboard
    if visit is None:
        return
    if visit.snapshot:
        memory.cursors[visit.snapshot.window.pid, visit.snapshot.window.id] = visit.cursor
        while len(memory.cursors) > REMEMBERED_CURSORS:
            memory.cursors.popitem(last=False)
    remember_item(state)
    state.visit, keyboard.armed, keyboard.orca_is_capturing = None, None, False
    keyboard.orca_modifiers.clear()


def remember_item(state: DaemonState) -> None:
    """For `a11yd label`, typed in a terminal afterwards."""
    if state.visit and state.visit.mode in GUARDED:
        state.memory.last_browsed = state.visit.target or state.memory.last_browsed
