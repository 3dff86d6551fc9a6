"""Changes a visit's mode."""

from ....messages import tr
from ....schema.nodes import CONTAINERS
from ....tree.tracking.focus import id_of
from ..model.bindings import EDITING, Mode
from ..model.state import DaemonState, Visit


def set_mode(state: DaemonState, visit: Visit, mode: Mode) -> None:
    cursor, focus = visit.cursor, visit.focus
    if visit.mode == Mode.APP and mode != Mode.APP:
        has_moved = focus and focus.id != visit.apps_focus and focus.role not in CONTAINERS
        if node := focus if has_moved else cursor.node:  # which the screen reader now speaks
            cursor.go_to(node, cursor.heard.since if cursor.heard else state.now)
    visit.mode, visit.held_control = mode, id_of(cursor.node)
    if mode == Mode.APP:
        visit.apps_focus = id_of(visit.focus)
    if mode not in EDITING:  # the keys that were replayed on the way there are still to be echoed
        visit.typing.echo.forget()
        visit.typing.echo.see(cursor.node if mode == Mode.ENTERING else None)
    if visit.scope.gaps or visit.scope.is_asked_for:
        return
    if mode == Mode.APP:
        state.memory.browsed_apps.discard(visit.app)
    else:
        state.memory.browsed_apps.add(visit.app)


def mode_words(mode: Mode, toggle: str) -> str:
    if mode == Mode.APP:
        return tr("Browse mode off. Press {key} to browse.", key=toggle)
    return tr("Browse mode on. {key} turns it off.", key=toggle)
