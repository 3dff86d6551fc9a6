"""What the daemon is doing, for `a11yd status` and the tray."""

from ..atspi.screen_reader import ScreenReader
from ..messages import tr
from ..schema.bus_names import OWN_APP
from .bindings import Mode
from .keys import KeyRouter
from .preferences import Preferences
from .watching import Watcher


class Status:
    def __init__(self, watcher: Watcher, router: KeyRouter, reader: ScreenReader, preferences: Preferences) -> None:
        self._watcher, self._router, self._reader, self._preferences = watcher, router, reader, preferences
        self._app = self._earlier_app = ""

    def notice_window(self) -> None:
        """The tray and the settings window are about the app that the user came from."""
        window = self._watcher.window
        if window and window.app != self._app and not OWN_APP.fullmatch(window.app):
            self._app, self._earlier_app = window.app, self._app

    def facts(self) -> dict[str, str]:
        state, doing = self._doing()
        own = "voice" if self._preferences.settings.voice else "none"
        return {
            "state": state,
            "doing": doing,
            "app": self._app,
            "mode": self._preferences.settings.profile(self._app).mode,
            "taken_keys": " ".join(sorted(self._router.taken)),
            "earlier_app": self._earlier_app,
            "speech": "screen reader" if self._reader.is_listening else own,
            "mistakes": "\n".join(self._preferences.mistakes.values()),
        }

    def _doing(self) -> tuple[str, str]:
        window, visit = self._watcher.window, self._watcher.visit
        app = window.app if window else ""
        if self._router.is_paused:
            return "paused", tr("Paused.")
        if self._router.is_locked:
            return "idle", tr("The screen is locked.")
        if visit and visit.mode != Mode.APP:
            return "browsing", tr("Reading {app}, with browse mode on.", app=visit.window.app or visit.window.title)
        if visit and visit.key_mode == Mode.APP:
            return "reading", tr("Reading {app}, with browse mode off.", app=app)
        if window and self._preferences.settings.profile(app).mode == "never":
            return "idle", tr("Not reading {app}, which is set to never.", app=app)
        if self._watcher.assistant:
            return "idle", tr("{app} is accessible by itself.", app=app)
        return "idle", tr("Waiting for a window to read.")
