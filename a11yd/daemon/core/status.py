"""What the daemon is doing, for `a11yd status` and the tray."""

from ...messages import tr
from ...schema.bus_names import Activity
from ...settings import AppMode
from .model.bindings import Mode
from .model.state import DaemonState


def facts(state: DaemonState) -> dict[str, str]:
    activity, doing = _doing(state)
    own = "voice" if state.configuration.settings.voice else "none"
    return {
        "state": activity.value,
        "doing": doing,
        "app": state.memory.app,
        "mode": str(state.profile(state.memory.app).mode),
        "taken_keys": " ".join(sorted(state.keyboard.taken)),
        "earlier_app": state.memory.earlier_app,
        "speech": "screen reader" if state.reader_clients else own,
        "mistakes": "\n".join(state.configuration.mistakes),
    }


def _doing(state: DaemonState) -> tuple[Activity, str]:
    window, visit = state.window, state.visit
    app = window.app if window else ""
    if state.is_paused:
        return Activity.PAUSED, tr("Paused.")
    if state.is_locked:
        return Activity.IDLE, tr("The screen is locked.")
    if visit and visit.mode != Mode.APP:
        read = tr("Screen") if visit.scope.is_screen or window is None else app or window.title
        return Activity.BROWSING, tr("Reading {app}, with browse mode on.", app=read)
    if visit and (visit.has_greeted or not visit.scope.gaps):
        return Activity.READING, tr("Reading {app}, with browse mode off.", app=app)
    if window and state.profile(app).mode == AppMode.NEVER:
        return Activity.IDLE, tr("Not reading {app}, which is set to never.", app=app)
    if state.stay and state.stay.own_frame:
        return Activity.IDLE, tr("{app} is accessible by itself.", app=app)
    return Activity.IDLE, tr("Waiting for a window to read.")
