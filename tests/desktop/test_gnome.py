"""The tests of native windows share one permission, so they run in order."""

from functools import partial

import pytest
from forms import NATIVE_FORM, X11_FORM, answer_consent, fill_in, start, submit_past_a_stalled_daemon
from harness import a11yd

from a11yd.desktop.wayland.gnome import EXTENSION
from a11yd.system.blocking_bus import CallError
from benchmarks.compositors import Gnome

DESKTOP = partial(Gnome, "1920x1200", monitors=2)


def test_install_asks_for_a_new_login_and_the_extension_answers_nobody_else(sandbox, daemon):
    assert "Log out and in again" in sandbox.installed
    assert "Display: good. GNOME" in (doctor := a11yd(sandbox, "doctor").stdout)
    assert "Capture: good" in doctor
    with pytest.raises(CallError, match="Only a11yd"):
        sandbox.bus.call(EXTENSION, "State")


def test_a_refusal_is_spoken_and_an_x_window_still_works(user):
    start(user, NATIVE_FORM)
    answer_consent(user, "Cancel")
    user.orca.hear("Permission was refused")
    app = start(user, X11_FORM)
    user.enter()
    fill_in(user, app)


def test_fill_in_and_submit_a_native_form(user):
    app = start(user, NATIVE_FORM)
    user.orca.hear("Permission was refused")
    user.sandbox.press("super+alt+w")
    answer_consent(user, "Share", monitors=2)
    user.enter()
    fill_in(user, app)


def test_clicks_land_at_a_fractional_scale_and_on_a_second_monitor_at_twice_the_size(user):
    user.sandbox.scale(1.5, 2)
    app = start(user, NATIVE_FORM)
    if (token := user.sandbox.home / ".local/state/a11yd/portal.json").exists():  # newer portals give one
        assert token.stat().st_mode & 0o777 == 0o600
    else:
        answer_consent(user, "Share", monitors=2)
    user.enter()
    for news in "10":
        user.press("Home", "x", hear="Send me news")
        user.press("space", hear="checked")
        user.press("End", "shift+b", hear="Submit")
        user.press("Return", hear="Thank you|Nothing changed")
        assert f"news={news}" in app.stdout.readline()
        user.press("super+shift+Right")
        user.orca.rest(1.5)


def test_a_click_lands_in_a_scaled_x_window(user):
    app = start(user, X11_FORM)
    user.enter()
    user.press("End", "shift+b", "Return", hear="Thank you")
    assert app.stdout.readline().startswith("name=")


def test_the_keys_go_to_the_app_when_the_daemon_stalls(user, daemon):
    app = start(user, NATIVE_FORM)
    user.enter()
    submit_past_a_stalled_daemon(user, app, daemon)


def test_a_revoked_grant_is_spoken(user):
    start(user, NATIVE_FORM)
    user.enter()
    user.sandbox.stop_sharing()
    user.orca.hear("Screen sharing was stopped.*only X11")
    assert a11yd(user.sandbox, "status").returncode == 0
