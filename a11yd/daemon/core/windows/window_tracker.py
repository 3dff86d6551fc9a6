"""Follows the focus, and decides how each window is read."""

import itertools

from ....live.scope import Scope
from ....schema.app_tree import Exposure
from ....schema.bus_names import OWN_APP
from ....schema.windows import Window
from ....settings import AppMode
from ..model.bindings import EDITING, Mode
from ..model.effects import PutPointerBack
from ..model.jobs import ListWindows, ProbeWindow, RequireAnswer
from ..model.state import TYPING_PAUSE, DaemonState, Stay
from ..model.steps import Start, Steps, sleep
from . import arrival, partial_trees
from .visits import begin_visit, end_visit

RECHECKS = (0.6, 1, 2, 4)  # seconds; apps can join the bus late
LAST_RECHECK = 15
MOST_BROWSED_WINDOWS = 32


def see_window(state: DaemonState, window: Window | None) -> Steps[None]:
    last, state.window = state.window, window
    if window == last:
        return
    if window and last and window.id == last.id:
        if window.popups and not last.popups:
            if state.visit:  # the grab is the pop-up's
                state.visit.has_menu_grab = False
            yield from partial_trees.hand_back(state)
    else:
        yield from arrival.begin(state)
        if window and state.key_mode in (Mode.AT_FIELD, Mode.ENTERING, *EDITING):
            state.keyboard.dropped_until = state.now + TYPING_PAUSE
        state.prompt = None
        yield from _remember(state, last)
        yield from begin_stay(state)
    if last and last.popups:
        yield PutPointerBack()


def reconsider(state: DaemonState) -> Steps[None]:
    """After a change of settings, a pause or a lock."""
    if state.is_paused or state.is_locked:
        state.prompt = state.arrival = None
    if state.stay is None or state.stay.grounds != _grounds(state):
        yield from begin_stay(state)


def begin_stay(state: DaemonState) -> Steps[None]:
    end_visit(state)
    state.stay = stay = Stay(_grounds(state))
    if state.window is None or state.is_paused or state.is_locked:
        return
    if (mode := state.profile(state.window.app).mode) == AppMode.NEVER:
        arrival.note_left_to_reader(state)
        return
    if state.window.app in state.memory.browsed_apps:  # at once, so that no browse key reaches the app
        yield from begin_visit(state, Scope())
    yield Start(_decide(state, stay, mode == AppMode.ALWAYS), stay)


def _grounds(state: DaemonState) -> object:
    profile = state.profile(state.window.app if state.window else "")
    return state.is_paused, state.is_locked, profile.mode, profile.languages


def _decide(state: DaemonState, stay: Stay, is_always: bool) -> Steps[None]:
    for check, delay in enumerate(itertools.chain(RECHECKS, itertools.repeat(LAST_RECHECK))):
        assert state.window
        exposure, frame = yield from ProbeWindow(state.window)
        if frame and not is_always:
            if state.visit and not state.visit.scope.is_asked_for:
                end_visit(state)
            stay.own_frame = frame
            arrival.note_left_to_reader(state)
            return
        if exposure == Exposure.UNKNOWN and check == 1:
            yield Start(iter(RequireAnswer(state.window)), stay)
        # An app that is on the bus gets a moment to fill its tree.
        is_unexposed = exposure == Exposure.ABSENT or (exposure == Exposure.EMPTY and check > 0)
        if state.visit is None and (is_always or is_unexposed):
            yield from begin_visit(state, Scope(is_on_bus=frame is not None))
        elif state.visit and frame and not state.visit.scope.is_asked_for:
            state.visit.scope = Scope(is_on_bus=True)
        if is_always:
            return
        yield from sleep(delay)


def _remember(state: DaemonState, last: Window | None) -> Steps[None]:
    memory, window = state.memory, state.window
    if window and window.app != memory.app and not OWN_APP.fullmatch(window.app):
        memory.app, memory.earlier_app = window.app, memory.app
    if last and last.app in memory.browsed_apps:
        _await_keys_in(state, [last])
        if window and window.app != last.app:
            yield Start(_await_siblings(state))


def _await_siblings(state: DaemonState) -> Steps[None]:
    """The user may come back to a browsed app through another of its windows."""
    _await_keys_in(state, (yield from ListWindows()))


def _await_keys_in(state: DaemonState, windows: list[Window]) -> None:
    memory = state.memory
    newest = {window.id: window.app for window in windows if window.app in memory.browsed_apps}
    older = [(window, app) for window, app in memory.browsed_windows.items() if window not in newest]
    memory.browsed_windows = dict([*older, *newest.items()][-MOST_BROWSED_WINDOWS:])
