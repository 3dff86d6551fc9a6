"""A window that has a tree of its own: its gaps are visited, and its nameless controls are named."""

from ....live.scope import Scope
from ....live.snapshot import Target
from ....messages import tr
from ....schema.roles import Doubt
from ....tree.gaps import Gaps
from ..model.bindings import Mode
from ..model.effects import Say
from ..model.state import DaemonState
from ..model.steps import Steps
from .modes import set_mode
from .visits import begin_visit, end_visit


def see_gaps(state: DaemonState, gaps: Gaps) -> Steps[None]:
    if state.stay is None:
        return
    state.stay.gaps, visit = gaps, state.visit
    if visit and visit.scope.is_asked_for:
        return
    if not gaps.areas:
        end_visit(state)
    elif visit:
        visit.scope = Scope.of_gaps(gaps)
    else:
        yield from begin_visit(state, Scope.of_gaps(gaps))


def see_own_focus(state: DaemonState, is_outside_gaps: bool) -> Steps[None]:
    if state.stay:
        state.stay.nameless = None
    if is_outside_gaps:
        yield from hand_back(state)


def hand_back(state: DaemonState) -> Steps[None]:
    """The app's own control or menu needs the keys."""
    if (visit := state.visit) and visit.scope.gaps and visit.mode != Mode.APP:
        set_mode(state, visit, Mode.APP)
        yield Say(tr("Browse mode off."))


def name_control(state: DaemonState, target: Target) -> Steps[None]:
    node = target.node
    if state.stay:
        state.stay.nameless = target
    if node.name:
        yield Say(f"{node.name}, {node.description}" if Doubt.TEXT in node.doubts else node.name)
