"""`a11yd doctor`: tries each thing that a11yd needs, and says how to mend what fails."""

import asyncio
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from .. import settings
from ..atspi.bus import accessibility_bus
from ..atspi.screen_reader import ScreenReader
from ..desktop.factory import is_wayland
from ..desktop.wayland.requests import STARTING, Portals, portal
from ..desktop.wayland.screencopy import Copier
from ..desktop.wayland.sway import Sway
from ..desktop.x11 import checks
from ..desktop.x11.desktop import X11Desktop
from ..labels import store
from ..messages import tr
from ..schema.commands import COMMANDS, Reach
from ..schema.elements import is_blank
from ..schema.errors import A11ydError
from ..schema.scripts import LANGUAGES
from ..settings import chords
from ..system import daemon_client, extras
from ..system.dbus_connection import session_bus
from ..vision.captions import fetch
from ..vision.recogniser import Recogniser
from ..vision.text.easyocr_client import EasyOcrClient, advice
from ..voice.speaker import PLAYER, synthesiser
from . import gnome_extension
from .known_apps import unknown_apps

SAMPLE = "Save changes"


class Finding(NamedTuple):
    """One line of the doctor's output."""

    topic: str
    is_good: bool
    is_needed: bool
    words: str


def findings() -> Iterator[Finding]:
    needed: dict[str, Callable[[], str]] = {
        tr("Display"): _display, tr("Capture"): _capture, tr("Accessibility bus"): _bus,
        tr("Screen reader"): _screen_reader, tr("Input"): _input, tr("Models"): _models, tr("Settings"): _settings,
    }  # fmt: skip
    optional = {tr("Profiles"): _profiles, tr("Daemon"): _daemon,
                tr("Captions"): _captions, tr("Languages"): _languages, tr("Own voice"): _voice,
                tr("Clipboard"): _clipboard, tr("Tray"): _tray}  # fmt: skip
    for topic, check in (needed | optional).items():
        try:
            yield Finding(topic, True, topic in needed, check())
        except A11ydError as error:
            yield Finding(topic, False, topic in needed, str(error))


def _display() -> str:
    if is_wayland():
        return _wayland()
    try:
        X11Desktop()
    except A11ydError as error:
        raise A11ydError(tr("{cause} Run this in a terminal of your X11 desktop.", cause=error)) from None
    if not checks.reports_active_window():
        raise A11ydError(tr("The window manager does not report the active window. Use one that does, such as Marco."))
    return tr("X11, with a window manager that reports the active window.")


def _wayland() -> str:
    if os.environ.get("SWAYSOCK"):
        return tr("sway.")
    if not gnome_extension.is_wanted():
        return tr("Wayland. Its own windows are read on request, as the whole monitor.")
    if not gnome_extension.is_active():
        raise A11ydError(tr("a11yd's GNOME extension is not running. Run a11yd install, then log out and in again."))
    return tr("GNOME, with a11yd's extension.")


def _wayland_capture() -> str:
    if os.environ.get("SWAYSOCK"):
        Copier(Sway().layout().monitors[0].name)
        return tr("The compositor offers screen copy.")
    try:
        Portals().get(portal("RemoteDesktop"), "version", STARTING)
    except A11ydError:
        raise A11ydError(tr("There is no RemoteDesktop portal. Install your desktop's xdg-desktop-portal.")) from None
    _program("gst-inspect-1.0", "gstreamer1.0-tools")
    if subprocess.run(["gst-inspect-1.0", "pipewiresrc"], capture_output=True).returncode:
        raise A11ydError(tr("GStreamer cannot read PipeWire. Install the package gstreamer1.0-pipewire."))
    return tr("The portal is there. It asks for permission when that is first needed.")


def _capture() -> str:
    if is_wayland():
        return _wayland_capture()
    desktop = X11Desktop()
    window = desktop.focused_window()
    if window and _own_settings().profile(window.app).mode == settings.AppMode.NEVER:
        return tr("Not tried, since {app} is set to never.", app=window.app)
    if window is None:
        desktop.capture(desktop.screen())
    elif is_blank(desktop.capture(window.surface)):
        raise A11ydError(tr("The focused window comes out blank. Turn off the app's hardware acceleration."))
    return tr("Pixels can be read.")


async def _reader() -> ScreenReader:
    reader = ScreenReader(await accessibility_bus(await session_bus()))
    await reader.refresh()
    return reader


def _bus() -> str:
    asyncio.run(_reader())
    return tr("Connected.")


def _screen_reader() -> str:
    if not asyncio.run(_reader()).is_listening:
        raise A11ydError(tr("None is running. Start Orca, on most desktops with Super Alt S."))
    return tr("One is running.")


def _input() -> str:
    own = _own_settings()
    wanted = [
        key
        for action, c in COMMANDS.items()
        if c.reach in (Reach.WINDOW, Reach.ANYWHERE)
        for key in own.keys_of(action)
    ]
    taken = daemon_client.status()["taken_keys"].split() if daemon_client.is_running() else checks.unavailable(wanted)
    if taken := [key for key in taken if key in wanted]:
        keys = ", ".join(map(chords.spoken, taken))
        raise A11ydError(
            tr("Another program has {keys}, or the layout lacks it. Choose another in a11yd settings.", keys=keys)
        )
    return tr("Clicks can be made, and the keys are free.")


def _models() -> str:
    picture = Image.new("RGB", (320, 120), "#eeeeee")
    ImageDraw.Draw(picture).text((40, 40), SAMPLE, fill="black", font_size=16)
    try:
        texts = [element.text for element in Recogniser().recognise(np.asarray(picture)).elements]
    except Exception as error:  # ONNX Runtime's own have no common base
        texts = [type(error).__name__]
    if SAMPLE not in texts:
        raise A11ydError(tr("A sample gave {result}. {fix}", result=texts, fix=extras.repair()))
    return tr("A sample was read.")


def _own_settings() -> settings.Settings:
    try:
        return settings.load()
    except A11ydError:
        return settings.Settings()


def _settings() -> str:
    settings.load()
    store.load(store.labels_file())
    return tr("They are in {file}.", file=settings.settings_file())


def _profiles() -> str:
    """A misspelt name would leave an app that is set to never being read."""
    if unknown := unknown_apps(list(_own_settings().apps)):
        words = tr(
            "No known app is called {names}. With the app open, a11yd status tells its name.", names=", ".join(unknown)
        )
        raise A11ydError(words)
    return tr("Each names a known app.") if _own_settings().apps else tr("There are none.")


def _daemon() -> str:
    return daemon_client.status()["doing"]


def _captions() -> str:
    if not (model := _own_settings().caption_model):
        return tr("Captions are turned off in the settings.")
    if not fetch.is_fetched(model):
        raise A11ydError(tr("The model {model} is not fetched. {fix}", model=model, fix=extras.remedy("captions")))
    return tr("The model is fetched.")


def _languages() -> str:
    languages = _own_settings().all_languages
    for script in {LANGUAGES[language] for language in languages}:
        if EasyOcrClient().read(script, [np.zeros((24, 48), np.uint8)], languages) is None:
            raise A11ydError(advice(script, languages))
    return ", ".join([tr("Latin, Greek, Chinese, Japanese"), *languages]) + "."


def _voice() -> str:
    synthesiser().ask(SAMPLE, 200)
    return _program(PLAYER[0], "alsa-utils")


def _clipboard() -> str:
    return _program("xclip", "xclip")


def _program(name: str, package: str) -> str:
    if not shutil.which(name):
        raise A11ydError(tr("{program} is missing. Install the package {package}.", program=name, package=package))
    return tr("Ready.")


def _tray() -> str:
    if not extras.is_installed("tray"):
        raise A11ydError(tr("The tray and the settings window are not installed. {fix}", fix=extras.remedy("tray")))
    return tr("Ready.")
