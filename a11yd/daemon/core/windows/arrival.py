"""Keeps browse keys from a window that has taken the focus by itself, such as a question, until it has been spoken."""

from ....messages import tr
from ..model.bindings import GUARDED
from ..model.browse_cursor import REACTION, SURPRISE
from ..model.effects import Say
from ..model.state import Arrival, DaemonState, sleep_until
from ..model.steps import Start, Steps

SWITCHING = 1.0  # seconds after the user's shortcut or click, in which a new window is the one that was wanted
LONGEST_READING = 1.75  # seconds; by then its title has been spoken, at least
LONGEST_GAP = 1.0  # seconds for which no window may have the focus, as between a dialog and the next


def begin(state: DaemonState) -> Steps[None]:
    """The focus has just gone to another window, or to none. The last window's visit has not ended yet."""
    if state.key_mode not in GUARDED or state.now - state.keyboard.shortcut_at < SWITCHING:
        state.arrival = None
        return
    until = state.now + (LONGEST_READING if state.window else LONGEST_GAP)
    if state.arrival:
        state.arrival.until = until
    else:
        state.arrival = Arrival(until)
        yield Start(_end(state, state.arrival))


def note_spoken(state: DaemonState) -> None:
    _shorten(state, REACTION)


def note_left_to_reader(state: DaemonState) -> None:
    """The window is not ours to read, and the screen reader speaks it by itself."""
    _shorten(state, SURPRISE)


def _shorten(state: DaemonState, seconds: float) -> None:
    if state.arrival:
        state.arrival.until = min(state.arrival.until, state.now + seconds)


def _end(state: DaemonState, arrival: Arrival) -> Steps[None]:
    yield from sleep_until(state, lambda: arrival.until)
    if state.arrival is arrival:
        state.arrival = None
        if arrival.has_dropped_keys:
            yield Say(tr("The window changed first, so your last keys did nothing."))
