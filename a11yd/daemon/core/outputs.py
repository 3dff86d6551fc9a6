"""What follows from the state alone: the key plan, the published tree, and what is being read."""

from ...schema.copying import replace
from ...schema.keys import KeyPlan
from ...schema.nodes import Update
from ...schema.roles import Doubt
from ...settings import AppMode
from ...tree.tracking.caret import takes_text, with_node
from ...tree.tracking.focus import id_of
from .model.bindings import GUARDED, Mode
from .model.effects import Follow, HoldKeys, Publish, SavePause, Survey
from .model.state import DaemonState, Visit
from .model.steps import Effect

TAKES_NO_TYPING = (Mode.BROWSING, Mode.ADJUSTING)


def outputs(state: DaemonState) -> list[Effect]:
    visit, stay = state.visit, state.stay
    return [
        Follow(visit.number, state.window, visit.scope, state.configuration, visit.is_plain, visit.has_menu_grab)
        if visit
        else Follow(),
        Survey(stay.own_frame, state.window) if stay and stay.own_frame else Survey(),
        HoldKeys(key_plan(state)),
        publication(state),
        SavePause(state.is_paused),
    ]


def key_plan(state: DaemonState) -> KeyPlan:
    if state.is_locked:
        return KeyPlan()
    mode, window, visit, keyboard = state.key_mode, state.window, state.visit, state.keyboard
    chords, is_guarded = state.bindings.held_in(mode), mode in GUARDED
    is_involved = is_guarded or visit is not None
    is_ours = is_guarded or bool(visit and not visit.scope.is_on_bus)
    return KeyPlan(
        window.id if window else None,
        chords | {"Escape"} if state.prompt else chords,
        listens=is_involved or state.is_voice_speaking,
        typing=is_guarded,
        orca=state.feeds_reader,
        everything=is_involved and (any(keyboard.orca_modifiers.values()) or keyboard.orca_is_capturing),
        popup=is_ours and bool((window and window.popups) or (visit and visit.overrules_grab)),
        buffering=mode == Mode.ENTERING,
        awaited=frozenset() if is_guarded or state.is_paused else _browsed_windows(state),
    )


def _browsed_windows(state: DaemonState) -> frozenset[int]:
    memory, focused = state.memory, state.window.id if state.window else None
    apps = {app for app in memory.browsed_apps if state.profile(app).mode != AppMode.NEVER}
    return frozenset(window for window, app in memory.browsed_windows.items() if app in apps and window != focused)


def publication(state: DaemonState) -> Publish:
    visit, prompt = state.visit, state.prompt
    update = _update(visit) if visit else None
    is_narrated = bool(visit and visit.scope.gaps and visit.mode == Mode.APP)
    if prompt is None:
        return Publish(update, is_narrated) if update else Publish()
    if update and not is_narrated:
        root = replace(update.root, children=(*update.root.children, prompt.field))
        return Publish(Update(root, update.origin, prompt.field.id))
    return Publish(Update(prompt.dialog, (0, 0), prompt.field.id))


def _update(visit: Visit) -> Update | None:
    if visit.snapshot is None:
        return None
    focus, tree = visit.focus, visit.snapshot.tree
    if focus and focus.children and takes_text(focus) and visit.mode not in GUARDED:
        # While it is edited, a text area is one text. With its lines as well, flat review would read it twice.
        tree = with_node(tree, replace(focus, children=()))
    elif focus and visit.mode == Mode.APP and focus.id == visit.snapshot.focus and not visit.snapshot.is_focus_sure:
        tree = with_node(tree, replace(focus, doubts=focus.doubts | {Doubt.FOCUS}))
    return Update(tree, visit.snapshot.window.origin, id_of(focus), visit.mode not in TAKES_NO_TYPING)
