"""Which handler takes which event."""

from typing import Any

from ...messages import tr
from ...schema.actions import Action
from ...settings import chords
from .commands import dispatcher
from .keyboard import router
from .model import events
from .model.bindings import GUARDED
from .model.effects import ReportFault, Say
from .model.state import DaemonState
from .model.steps import Steps
from .windows import app_grab, modes, partial_trees, requested_visits, snapshots, window_tracker
from .windows.visits import end_visit


def handle(state: DaemonState, event: events.Event) -> Steps[Any]:
    match event:
        case events.KeyReported(key):
            return (yield from router.judge(state, key))
        case events.CommandGiven(command):
            return (yield from dispatcher.take_from_bus(state, command))
        case events.NodeRequested(request):
            yield from dispatcher.take_request(state, request)
        case events.WindowChanged(window):
            yield from window_tracker.see_window(state, window)
        case events.SnapshotTaken(snapshot) if state.visit:
            yield from snapshots.take_in(state, state.visit, snapshot)
        case events.FirstSnapshotFailed(error) if state.visit:
            state.visit.has_failed = True
            yield Say("" if state.visit.scope.gaps else str(error))
        case events.GapsFound(gaps):
            yield from partial_trees.see_gaps(state, gaps)
        case events.OwnFocusMoved(is_outside_gaps):
            yield from partial_trees.see_own_focus(state, is_outside_gaps)
        case events.NamelessControlSeen(target):
            yield from partial_trees.name_control(state, target)
        case events.ConfigurationChanged(configuration):
            state.configuration = configuration
            yield from window_tracker.reconsider(state)
        case events.LockChanged(is_locked):
            state.is_locked = is_locked
            yield from window_tracker.reconsider(state)
        case events.ReaderChanged():
            yield from _see_reader(state, event)
        case events.VoiceChanged(is_speaking):
            state.is_voice_speaking = is_speaking
        case events.HolderChanged(holder):
            yield from app_grab.see_holder(state, holder)
        case events.ChordTaken(chord) if chord not in state.keyboard.taken:
            state.keyboard.taken.add(chord)
            yield Say(_taken_words(chord))
        case events.BusRestarted():
            yield from _see_new_bus(state)
        case events.PermissionGranted():
            yield from requested_visits.retry(state)
        case events.StallEnded() if state.key_mode in GUARDED:
            yield Say(tr("a11yd answers again, and browse mode is on. Meanwhile the keys went to the app."))
        case events.Failed(error):
            yield ReportFault(error)
            yield from recover(state)
    return None


def recover(state: DaemonState) -> Steps[None]:
    """A fault costs the user the focused window, and not the daemon or the keyboard."""
    end_visit(state)
    state.stay = state.prompt = state.arrival = None
    yield Say(tr("a11yd stopped reading this window because of an error. Leave it and return to retry."))


def _see_reader(state: DaemonState, event: events.ReaderChanged) -> Steps[None]:
    earlier, visit = state.reader_clients, state.visit
    state.reader_clients, state.reader_needs_keys = event.clients, event.needs_keys
    if visit is None or visit.snapshot is None:
        return
    if earlier and not event.clients and state.configuration.settings.voice:
        yield Say(tr("The screen reader has stopped. a11yd speaks by itself."))
    elif event.clients and not earlier & event.clients and visit.has_greeted and not visit.scope.gaps:
        yield Say(modes.mode_words(visit.mode, state.bindings.spoken(Action.BROWSE_TOGGLE)))


def _see_new_bus(state: DaemonState) -> Steps[None]:
    if state.stay and state.stay.own_frame:  # what was known of its tree went with the old bus
        yield from window_tracker.begin_stay(state)
    if state.visit:
        yield Say(tr("The accessibility service restarted. a11yd is connected again."))


def _taken_words(chord: str) -> str:
    return tr(
        "a11yd cannot have the key {key}: another program has it, or the layout lacks it. "
        "Choose another in the settings, or bind a desktop shortcut to a11yd do.",
        key=chords.spoken(chord),
    )
