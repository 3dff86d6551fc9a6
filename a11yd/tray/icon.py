"""The tray's icon and its menu. Qt puts them on the session bus as a StatusNotifierItem."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QActionGroup, QIcon
from PySide6.QtWidgets import QApplication, QMenu, QStyle, QSystemTrayIcon

from .. import settings
from ..messages import tr
from ..schema.bus_names import Activity
from ..schema.errors import A11ydError
from ..system import daemon_client
from .window import CHOICES, SettingsWindow, complain

PERIOD = 2000  # milliseconds
MODES = ("auto", "always", "never")


class Tray(QSystemTrayIcon):
    """Shows the daemon's status, and sends it commands."""

    def __init__(self, quit_tray: Callable[[], None]) -> None:
        plain = QApplication.style().standardIcon(QStyle.StandardPixmap.SP_ComputerIcon)
        super().__init__(QIcon.fromTheme("preferences-desktop-accessibility", plain))
        self._app = ""
        self._window: SettingsWindow | None = None
        self._menu = menu = QMenu()
        self._status = menu.addAction("", self._open_settings)  # not disabled, or the keyboard would skip it
        self._pause = menu.addAction(tr("Pause"), partial(self._try, daemon_client.do, "pause-toggle"))
        self._pause.setCheckable(True)
        self._modes = menu.addMenu("")
        self._group = QActionGroup(menu)
        for mode in MODES:
            action = self._modes.addAction(CHOICES[mode], partial(self._try, self._set_mode, mode))
            action.setCheckable(True)
            self._group.addAction(action)
        menu.addAction(tr("Settings"), self._open_settings)
        menu.addAction(tr("Close the tray"), quit_tray)
        menu.aboutToShow.connect(self._refresh)
        self.activated.connect(self._activate)
        self._timer = QTimer(interval=PERIOD)
        self._timer.timeout.connect(self._refresh)
        self._timer.start()
        self._refresh()
        self.setContextMenu(menu)
        self.show()

    def _refresh(self) -> None:
        try:
            facts = daemon_client.status()
        except A11ydError as error:
            facts = {"state": "", "doing": str(error), "app": "", "mode": ""}
        self._app = facts["app"]
        self._status.setText(_literal(facts["doing"]))
        self.setToolTip("a11yd: " + facts["doing"].replace("<", "‹"))  # some panels take it for markup
        self._pause.setEnabled(bool(facts["state"]))
        self._pause.setChecked(facts["state"] == Activity.PAUSED)
        self._modes.setTitle(_literal(tr("Mode for {app}", app=self._app or tr("this app"))))
        self._modes.setEnabled(bool(self._app))
        for mode, action in zip(MODES, self._group.actions(), strict=True):
            action.setChecked(mode == facts["mode"])

    def _set_mode(self, mode: str) -> None:
        settings.change({("apps", settings.load().profile_name(self._app), "mode"): mode})

    def _activate(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self._open_settings()

    def _open_settings(self) -> None:
        try:
            if self._window is None or not self._window.isVisible():
                self._window = SettingsWindow([self._app])
            self._window.show()
            self._window.activateWindow()
        except A11ydError as error:
            complain(None, error)

    def _try(self, act: Callable[[str], None], argument: str) -> None:
        try:
            act(argument)
        except A11ydError as error:
            complain(None, error)


def _literal(text: str) -> str:
    return text.replace("&", "&&")
