"""Starts Qt."""

import contextlib
import os
import signal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from ..messages import tr
from ..schema.errors import A11ydError
from ..system import daemon_client
from .icon import Tray
from .window import SettingsWindow

PANEL_WAIT = 30  # seconds; at login, the panel may come later than we do


def run_tray() -> None:
    application = _application()
    application.setQuitOnLastWindowClosed(False)
    trays, timer, tries = list[Tray](), QTimer(interval=1000), iter(range(PANEL_WAIT))

    def appear() -> None:
        if _has_panel():
            timer.stop()
            trays.append(Tray(application.quit))
        elif next(tries, None) is None:
            application.quit()

    timer.timeout.connect(appear)
    timer.start()
    appear()
    application.exec()
    if not trays:
        raise A11ydError(tr("This desktop has no tray. For the settings window, run: a11yd settings"))


def run_settings() -> None:
    application, apps = _application(), []
    with contextlib.suppress(A11ydError):
        facts = daemon_client.status()
        apps = [facts["app"], facts["earlier_app"]]
    window = SettingsWindow(apps)
    window.show()
    application.exec()


def _application() -> QApplication:
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise A11ydError(tr("There is no display: DISPLAY is not set."))
    os.environ["QT_LINUX_ACCESSIBILITY_ALWAYS_ON"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return QApplication(["a11yd"])


def _has_panel() -> bool:
    """Qt remembers for good that it found no StatusNotifier host, so it is asked last."""
    return daemon_client.has_owner("org.kde.StatusNotifierWatcher") and QSystemTrayIcon.isSystemTrayAvailable()
