"""What is said on entering a window, and on first meeting a script that cannot be read."""

from ....live.snapshot import Snapshot
from ....messages import tr
from ....schema.actions import Action
from ....schema.nodes import CONTROLS
from ....settings import Verbosity
from ....tree.speech import descriptions
from ....tree.unread_scripts import unread_scripts
from ..model.bindings import Mode
from ..model.effects import Say
from ..model.jobs import AdviseOnScript, HasCoveredPart
from ..model.state import DaemonState, Visit
from ..model.steps import Steps, Wait
from . import arrival
from .modes import mode_words

LONGEST_SILENCE = 1.5  # seconds
LEAST_HIDDEN = 0.05  # of a window; less than that is its shadow or its border


def run(state: DaemonState, visit: Visit) -> Steps[None]:
    if not visit.scope.gaps and not (yield from Wait(lambda: visit.is_ready, LONGEST_SILENCE)):
        title = tr("Screen") if visit.scope.is_screen or state.window is None else state.window.title
        yield Say(tr("Reading {title}.", title=title))
    seen = None

    def has_another_tree() -> bool:
        return visit.snapshot is not None and visit.snapshot.bare_tree is not seen

    while True:
        yield from Wait(has_another_tree)
        assert visit.snapshot
        snapshot, seen = visit.snapshot, visit.snapshot.bare_tree
        # A gap in an accessible window is spoken of only once it holds something.
        greets = not visit.has_greeted and (not visit.scope.gaps or _has_content(snapshot))
        warnings = (
            (yield from _out_of_view(snapshot)) if greets and not (visit.scope.part or visit.scope.is_screen) else []
        )
        advice = yield from _advice(state, visit, snapshot)
        greeting = [_greeting(state, visit, visit.snapshot)] if greets else []
        if greets:
            visit.has_greeted, visit.news.filter.told = True, visit.snapshot.tree
            arrival.note_spoken(state)
        if greeting or advice:
            yield Say(" ".join([*warnings, *greeting, *advice]))


def _advice(state: DaemonState, visit: Visit, snapshot: Snapshot) -> Steps[list[str]]:
    advice = []
    for script in sorted(unread_scripts(snapshot.tree) - state.memory.advised):
        state.memory.advised.add(script)
        advice.append((yield from AdviseOnScript(script, state.profile(visit.app).languages)))
    return advice


def _greeting(state: DaemonState, visit: Visit, snapshot: Snapshot) -> str:
    verbosity, toggle = state.profile(visit.app).verbosity, state.bindings.spoken(Action.BROWSE_TOGGLE)
    if visit.scope.gaps and verbosity == Verbosity.BRIEF:
        return tr("Partly accessible.")
    if visit.scope.gaps:
        contents = descriptions.sentences([descriptions.summary(snapshot.tree)])
        return tr("Also shown: {contents} Press {key} to browse that.", contents=contents, key=toggle)
    if verbosity == Verbosity.BRIEF:
        return tr("Browse mode off.") if visit.mode == Mode.APP else tr("Browse mode on.")
    contents = tr("The window is blank.") if snapshot.is_blank else descriptions.overview(snapshot.tree)
    controls = descriptions.controls_of(snapshot.tree) if verbosity == Verbosity.VERBOSE else ""
    return " ".join(filter(None, [contents, controls, mode_words(visit.mode, toggle)]))


def _out_of_view(snapshot: Snapshot) -> Steps[list[str]]:
    window, words = snapshot.window, []
    if window.whole and window.surface.box.area < (1 - LEAST_HIDDEN) * window.whole.area:
        words.append(tr("Part of this window is off the screen, and is not read."))
    if not window.popups and (yield from HasCoveredPart(snapshot)):
        words.append(tr("Another window covers part of this one, and that part is not read."))
    return words


def _has_content(snapshot: Snapshot) -> bool:
    stops = snapshot.tree.leaves()
    return any(len(node.name) > 1 and not node.doubts and (node.lines or node.role in CONTROLS) for node in stops)
