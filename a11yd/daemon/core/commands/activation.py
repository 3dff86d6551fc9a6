"""Clicks the control under the cursor, and says what came of it."""

import contextlib
from collections.abc import Callable

from ....live.gestures import (
    POPUP_DELAY,
    ClickRequest,
    ClickResult,
    Gesture,
    Mishap,
    NotAsExpectedError,
    click_point,
    expander_of,
    on_expander,
)
from ....live.snapshot import Target
from ....messages import tr
from ....schema.actions import Press
from ....schema.errors import A11ydError
from ....schema.nodes import Node
from ....schema.roles import Role
from ....tree.popups import popups, topmost, without_popups
from ....tree.speech import descriptions
from ....tree.tracking.expectation import Expectation
from ....tree.tracking.screen_change import is_new_screen
from ..model.browse_cursor import REACTION, Heard
from ..model.effects import Say
from ..model.jobs import Click, Refresh, RequireAnswer
from ..model.state import DaemonState, Visit
from ..model.steps import Steps, sleep
from ..windows.announcer import hushed

SAME_PLACE = 0.7  # the intersection over union of two boxes
PATIENCE = 1.2  # seconds for the app to react


def require_heard(visit: Visit, heard: Heard | None) -> Heard:
    """What the user had been told when the key went down, if the cursor has not been put anywhere since."""
    if visit.cursor.node is None:
        raise A11ydError(tr("There is nothing here."))
    if heard is None or heard is not visit.cursor.heard:
        raise A11ydError(tr("The window changed first."))
    return heard


def click(
    state: DaemonState, visit: Visit, heard: Heard | None, gesture: Callable[[Target], Gesture], is_urgent: bool = False
) -> Steps[ClickResult]:
    """Clicks once at most, and only on what the user was told is there."""
    expected = require_heard(visit, heard).expected
    visit.job = job = Click(ClickRequest(expected, gesture, is_urgent))
    visit.clicked_at = state.now
    try:
        return (yield from job)
    except NotAsExpectedError:
        raise A11ydError(_tell_again(state, visit, expected)) from None
    finally:
        visit.job, visit.clicked_at = None, state.now


def _tell_again(state: DaemonState, visit: Visit, expected: Expectation) -> str:
    cursor = visit.cursor
    if (node := cursor.node) is None:
        return tr("There is nothing here.")
    cursor.go_to(node, state.now + REACTION)
    item, row = descriptions.described(node), Expectation.of(cursor.scope, node).row
    if row and row != expected.row:
        return tr("The window changed. You are on {item}, beside {row}.", item=item, row=", ".join(row))
    return tr("The window changed. You are on {item}.", item=item)


def press(state: DaemonState, visit: Visit, heard: Heard | None, how: Press) -> Steps[None]:
    result = yield from click(state, visit, heard, lambda target: Gesture(click_point(target.node, edit=False), how))
    yield from report(state, visit, result)


def set_expanded(state: DaemonState, visit: Visit, heard: Heard | None, expands: bool) -> Steps[None]:
    result = yield from click(state, visit, heard, lambda target: on_expander(target, expands))
    yield from report(state, visit, result)
    if (target := visit.target) and (expander := expander_of(target)):
        yield Say(tr("Expanded.") if expander.is_expanded else tr("Collapsed."))


def report(state: DaemonState, visit: Visit, result: ClickResult) -> Steps[None]:
    if result.mishap == Mishap.TOO_LATE:
        name = result.target.node.spoken_name
        yield Say(tr("{item} changed just as it was clicked, so something else may have run.", item=name))
    with contextlib.suppress(A11ydError):  # the window closed, and the next one speaks for itself
        yield from hushed(state, visit, _report(state, visit, result))


def _report(state: DaemonState, visit: Visit, result: ClickResult) -> Steps[None]:
    before, deadline = result.target.snapshot.tree, state.now + PATIENCE
    yield from sleep(POPUP_DELAY)
    while True:
        after = yield from _next_tree(state, deadline)
        words = _changes(visit, result.target, after)
        is_overtaken = len(visit.orders) > 1 or result.mishap is not None
        if words is not None or is_overtaken or state.now > deadline:
            break
    is_new = is_new_screen(before, after)
    if result.mishap == Mishap.LET_GO and not is_new:
        name = result.target.node.spoken_name
        warning = tr("{item} changed while it was pressed, so a11yd let go beside it.", item=name)
        words = f"{warning} {words or ''}"
    elif words is None and not is_overtaken and len(popups(after)) >= len(popups(before)):
        words = yield from _why_unchanged(result)
    _note_told(state, visit, words or "", is_new)
    yield Say((words or "").strip())


def _next_tree(state: DaemonState, deadline: float) -> Steps[Node]:
    """A capture fails if the window moves just then, and what the click did must not go unsaid for that."""
    while state.now < deadline:
        with contextlib.suppress(A11ydError):
            return (yield from Refresh()).tree
        yield from sleep(POPUP_DELAY)
    return (yield from Refresh()).tree


def _changes(visit: Visit, clicked: Target, after: Node) -> str | None:
    """What to say, which is nothing where the screen reader says it all. None if nothing has changed."""
    before = clicked.snapshot.tree
    if {popup.id for popup in popups(after)} - {popup.id for popup in popups(before)}:
        return ""
    node = visit.cursor.node
    was = before.find(node.id) if node else None
    is_spoken = bool(
        node and was and (was.value != node.value if node.role == Role.SLIDER else node.is_toggled_since(was))
    )
    ignored = visit.news.filter.ticking(before, after) | ({node.id} if node and is_spoken else set())
    words = []
    # Said in full, since the change may have come a millisecond before the click, and not because of it.
    if not is_new_screen(before, after) and (successor := _successor(clicked.node, after)):
        words.append(tr("{old} has become {new}.", old=clicked.node.name, new=descriptions.described(successor)))
        ignored.add(successor.id)
    words.append(descriptions.news(without_popups(before), without_popups(after), ignored) or "")
    return " ".join(words).strip() or ("" if is_spoken else None)


def _successor(button: Node, tree: Node) -> Node | None:
    """The button itself, or what is in its place, if that has another name."""
    there = (node for node in topmost(tree).leaves() if node.id == button.id or node.box.iou(button.box) > SAME_PLACE)
    renamed = (node for node in there if node.name not in ("", button.name))
    return next(renamed, None) if button.role == Role.BUTTON and button.name else None


def _why_unchanged(result: ClickResult) -> Steps[str]:
    try:
        yield from RequireAnswer(result.target.snapshot.window)
    except A11ydError as error:
        return tr("Clicked. {cause}", cause=error)
    return tr("Nothing changed that a11yd can read.")


def _note_told(state: DaemonState, visit: Visit, words: str, is_new_screen: bool) -> None:
    """The words may have told what is under the cursor now. A key from before a new screen is not meant for it."""
    cursor = visit.cursor
    if cursor.node is None or cursor.heard is None:
        return
    then, now = cursor.heard.expected, Expectation.of(cursor.scope, cursor.node)
    fresh = {now.name, *now.row} - {then.name, *then.row}
    if all(text in words for text in fresh) and (is_new_screen or now != then):
        cursor.go_to(cursor.node, max(state.now + REACTION, cursor.heard.since))
