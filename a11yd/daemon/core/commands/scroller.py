"""Scrolls a list or a page when browsing runs off its visible end."""

from ....live.snapshot import Snapshot
from ....schema.actions import Action
from ....schema.errors import A11ydError
from ....schema.nodes import Node
from ....schema.roles import Role
from ....tree.browse.navigation import STEPS, moved
from ....tree.browse.scroll_targets import ScrollTarget, pane_ending_at, stops_in
from ....tree.tracking.node_ids import scroll_between
from ..model.jobs import Refresh, Scroll
from ..model.state import DaemonState, Visit
from ..model.steps import Steps, sleep
from ..windows.announcer import hushed

PATIENCE = 0.2  # seconds for the app to scroll
MOST_TURNS = 6  # of the wheel, across a stretch with nothing to read


def step(state: DaemonState, visit: Visit, move: Action) -> Steps[tuple[Node | None, bool]]:
    """Where a move leads once what it would leave has been scrolled, and whether rows may have been skipped."""
    cursor, here = visit.cursor, visit.cursor.node
    for _ in range(MOST_TURNS):
        snapshot, scope = visit.snapshot, cursor.scope
        if move not in STEPS or snapshot is None or here is None:
            break
        is_forwards = STEPS[move]
        there = moved(scope, here, Action.NEXT if is_forwards else Action.PREVIOUS)
        bars, panels = snapshot.boxes_of(Role.SCROLLBAR), snapshot.boxes_of(Role.PANEL)
        pane = pane_ending_at(scope, here, there, bars, panels, is_forwards)
        if pane is None or not (yield from hushed(state, visit, _scroll(state, visit, snapshot, pane, is_forwards))):
            break
        if (same := cursor.scope.find(here.id)) and same.name == here.name:
            cursor.go_to(here := same, state.now)
            continue
        known = {(node.id, node.name) for node in stops_in(scope, pane.box)}
        if fresh := [node for node in stops_in(cursor.scope, pane.box) if (node.id, node.name) not in known]:
            return fresh[0 if is_forwards else -1], not scroll_between(scope, cursor.scope)
        break
    return moved(cursor.scope, cursor.node, move), False


def _scroll(state: DaemonState, visit: Visit, snapshot: Snapshot, pane: ScrollTarget, is_down: bool) -> Steps[bool]:
    def rows() -> list[tuple[str, int]]:
        return [(node.name, node.box.y // 3) for node in stops_in(visit.cursor.scope, pane.box)]

    before = rows()
    try:
        yield from Scroll(snapshot, pane.wheel_at, is_down)
        visit.clicked_at, deadline = state.now, state.now + PATIENCE
        while True:
            yield from Refresh()
            if before != rows() or state.now > deadline:
                return before != rows()
            yield from sleep(PATIENCE / 4)
    except A11ydError:
        return False
