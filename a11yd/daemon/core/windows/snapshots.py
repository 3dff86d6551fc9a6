"""Takes a new snapshot into a visit."""

from ....live.snapshot import Snapshot, Target
from ....messages import tr
from ....schema.copying import replace
from ....schema.keys import ANSWER_TIME
from ....tree.popups import topmost
from ....tree.tracking.caret import takes_text
from ..model.bindings import GUARDED, Mode
from ..model.browse_cursor import BrowseCursor
from ..model.change_filter import ChangeFilter
from ..model.effects import Say, TellReader
from ..model.state import NEVER, DaemonState, Visit
from ..model.steps import Steps
from . import announcer
from .modes import set_mode


def take_in(state: DaemonState, visit: Visit, snapshot: Snapshot) -> Steps[None]:
    if visit.is_reading_tooltips or snapshot is visit.snapshot:
        return
    last, visit.snapshot = visit.snapshot, snapshot
    if last is None:
        earlier = state.memory.cursors.pop((snapshot.window.pid, snapshot.window.id), None)
        visit.cursor, visit.news.filter = BrowseCursor(snapshot.tree, earlier, state.now), ChangeFilter(snapshot.tree)
        visit.follows_caret = visit.key_at > NEVER or (snapshot.focus is not None and not visit.scope.gaps)
        return
    visit.follows_caret |= visit.key_at > NEVER
    _move_cursor(state, visit, last, snapshot)
    # Editing goes on even if its field is lost from sight: typed text must never turn into browse commands.
    if visit.mode == Mode.ADJUSTING and snapshot.tree.find(visit.held_control) is None:
        set_mode(state, visit, Mode.BROWSING)
        yield Say(tr("The slider is gone. Browse mode."))
    if visit.mode == Mode.APP and _has_lost_the_focus(last, snapshot) and state.now - visit.key_at < ANSWER_TIME:
        yield Say(tr("Focus uncertain."))
    announcer.note_change(state, visit, snapshot.is_prompted)
    if visit.mode not in GUARDED:
        yield from echo(state, visit)


def echo(state: DaemonState, visit: Visit) -> Steps[None]:
    """Gives a screen reader that needs our keys the ones that the field now shows, so that it echoes them."""
    focus = visit.focus
    for key in visit.typing.echo.see(focus if takes_text(focus) else None, state.now):
        if state.feeds_reader:
            yield TellReader(key)
            yield TellReader(replace(key, pressed=False))


def _has_lost_the_focus(last: Snapshot, snapshot: Snapshot) -> bool:
    """The mark has left a node that is still there. In silence, the user would take it to have stayed."""
    return snapshot.focus is None and topmost(snapshot.tree).find(last.focus) is not None


def _move_cursor(state: DaemonState, visit: Visit, last: Snapshot, snapshot: Snapshot) -> None:
    cursor, before = visit.cursor, visit.cursor.node
    cursor.update(snapshot.tree, state.now, state.now - max(visit.clicked_at, visit.key_at) < ANSWER_TIME)
    node = cursor.node
    is_renamed = before and node and before.id == node.id and before.name != node.name
    if before and node and is_renamed and Target(last, before).looks_like(Target(snapshot, node)):
        cursor.accept_name()  # it has been given a label
    if visit.mode == Mode.EDITING_LINE and snapshot.focus not in (last.focus, visit.held_control):
        field = cursor.scope.find(snapshot.focus)
        if field and takes_text(field) and snapshot.is_focus_sure:  # the app has moved on, as from a code to its PIN
            cursor.go_to(field, state.now)
            visit.held_control = field.id
