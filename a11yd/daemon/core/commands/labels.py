"""Gives items names for good: one that the user types, or those in the icons' tooltips."""

from ....live.snapshot import Snapshot, Target
from ....messages import tr, tr_count
from ....schema.errors import A11ydError
from ....schema.labels import LONGEST_NAME
from ....schema.nodes import Node
from ....schema.roles import Doubt, Role, State
from ....tree.popups import popups
from ....tree.speech.descriptions import role_words
from ..model.bindings import GUARDED
from ..model.effects import PutPointerBack, Say, Withdraw
from ..model.jobs import ReadTooltip, Refresh, StoreLabel
from ..model.state import DaemonState, Visit
from ..model.steps import Steps
from ..windows import snapshots
from ..windows.announcer import hushed

WITH_TOOLTIPS = (Role.BUTTON, Role.ICON, Role.TAB, Role.CHECKBOX, Role.RADIO, Role.SLIDER)


def current_item(state: DaemonState, may_be_earlier: bool) -> Target:
    """A command that is typed in a terminal means the item where the user last browsed."""
    visit = state.visit
    target = visit.target if visit else None
    if visit and target and visit.mode in GUARDED:
        return target
    if target and may_be_earlier and (State.MULTILINE in target.node.states or target.node.role == Role.TEXT):
        target = None
    earlier = state.memory.last_browsed if may_be_earlier else None
    if target := (state.stay.nameless if state.stay else None) or target or earlier:
        return target
    raise A11ydError(tr("There is nothing here to label. Browse to an item first."))


def label(target: Target, name: str) -> Steps[str]:
    """With no name, the target's label is removed."""
    yield from StoreLabel(target, name)
    role, app = role_words(target.node.role), target.snapshot.window.app
    words = tr("Labelled the {role} in {app}: {name}.", role=role, app=app, name=" ".join(name.split()))
    yield Say(words := words if name else tr("Label removed."))
    return words


def label_from_tooltips(state: DaemonState, visit: Visit) -> Steps[None]:
    snapshot = yield from Refresh(once_drawn=False)
    if popups(snapshot.tree):
        raise A11ydError(tr("Close the menu first."))
    if not (icons := [node for node in snapshot.tree.leaves() if _is_unlabelled(node)]):
        raise A11ydError(tr("There are no unlabelled icons here."))
    count = len(icons)
    yield Say(tr_count("Reading {count} tooltip. Any key stops.", "Reading {count} tooltips. Any key stops.", count))
    names = yield from hushed(state, visit, _read_tooltips(state, visit, snapshot, icons))
    yield Say(tr("Labelled {count} of {all}. {names}", count=len(names), all=count, names=". ".join(names)))


def interrupt(state: DaemonState, visit: Visit) -> Steps[None]:
    """The user has pressed a key, or given a command."""
    visit.pressed_at = state.now
    if isinstance(visit.job, ReadTooltip):
        yield Withdraw(visit.job)


def _read_tooltips(state: DaemonState, visit: Visit, snapshot: Snapshot, icons: list[Node]) -> Steps[list[str]]:
    names, pressed_at, visit.is_reading_tooltips = [], visit.pressed_at, True
    try:
        for icon in icons:
            if visit.pressed_at != pressed_at:
                break
            visit.job = job = ReadTooltip(Target(snapshot, icon))
            if name := (yield from job)[:LONGEST_NAME]:
                yield from StoreLabel(job.target, name)
                names.append(name)
    except A11ydError as error:
        yield Say(str(error))
    yield PutPointerBack(even_from_a_popup=True)
    try:
        snapshot = yield from Refresh()
    finally:
        visit.job, visit.is_reading_tooltips = None, False
    yield from snapshots.take_in(state, visit, snapshot)
    return names


def _is_unlabelled(node: Node) -> bool:
    """A picture can be read as a doubtful letter or two."""
    is_nameless = not node.name or (len(node.name) < 3 and Doubt.TEXT in node.doubts)
    return node.role in WITH_TOOLTIPS and is_nameless
