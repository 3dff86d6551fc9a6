import os
import signal
import time

import pytest
from forms import NATIVE_FORM, X11_FORM, fill_in, start, submit_past_a_stalled_daemon
from harness import a11yd, children

from benchmarks.compositors import Sway

DESKTOP = Sway


@pytest.mark.parametrize("form", [X11_FORM, NATIVE_FORM], ids=["XWayland", "native"])
def test_fill_in_and_submit_a_form(user, form):
    app = start(user, form)
    user.enter()
    fill_in(user, app)


def test_a_menu_of_an_x_window_is_browsed(user):
    start(user, X11_FORM)
    user.enter()
    user.press("Home", "Right", hear="Units")
    user.press("Return", hear="Metric")
    user.press("Down", hear="Imperial")
    user.press("Return", hear="Units are Imperial")


def test_the_focus_of_a_native_window_is_followed(user):
    start(user, NATIVE_FORM)
    user.enter(browse=False)
    for words in ("Password", "Send me news", "Submit"):
        user.orca.rest(1)
        user.press("Tab", hear=words)


def test_no_click_reaches_an_x_window_under_a_native_one(user):
    app = start(user, X11_FORM)
    user.enter()
    user.sandbox.ipc.command("floating disable")
    start(user, NATIVE_FORM)
    user.orca.hear("Browse mode")
    user.sandbox.ipc.command("resize set 1280 900; move position 0 0; focus tiling")
    user.enter()
    user.press("b", hear="Submit")
    user.press("Return", hear="Not clicked. Another window covers it")
    app.terminate()
    assert app.communicate()[0] == ""


def test_the_keys_come_back_after_a_reload_and_go_to_the_app_when_the_daemon_stalls(user, daemon):
    app = start(user, NATIVE_FORM)
    user.enter()
    user.sandbox.ipc.command("reload")
    time.sleep(1)
    user.press("x", hear="Send me news")
    os.kill(*children(daemon.pid, "sway_guard"), signal.SIGTERM)  # as systemd does
    submit_past_a_stalled_daemon(user, app, daemon)


@pytest.mark.parametrize("scale", [1.5, 2])
@pytest.mark.parametrize("form", [X11_FORM, NATIVE_FORM], ids=["XWayland", "native"])
def test_clicks_land_on_a_second_monitor_with_another_scale(user, form, scale):
    ipc = user.sandbox.ipc
    if len(ipc.get_outputs()) < 2:
        ipc.command("create_output")
    ipc.command(f"output HEADLESS-2 resolution 1920x1200 position 1280 120 scale {scale}")
    ipc.command("focus output HEADLESS-2")
    app = start(user, form)
    user.enter()
    user.press("x", hear="Send me news")
    user.press("space", hear="checked")
    user.press("End", "shift+b", hear="Submit")
    user.press("Return", hear="Thank you")
    assert "news=1" in app.stdout.readline()


def test_nothing_is_read_behind_the_lock_screen(user):
    start(user, NATIVE_FORM)
    user.enter()
    user.start("swaylock")
    deadline = time.monotonic() + 10
    while not (done := a11yd(user.sandbox, "do", "read-window")).returncode:
        assert time.monotonic() < deadline
    assert "not reading" in done.stderr
