"""Whatever befalls the daemon, the keyboard stays the user's."""

import os
import signal
import sys
import time
from contextlib import closing

import pytest
from harness import APPS, CONTROLS, User, a11yd, children
from Xlib import X
from Xlib.display import Display

from a11yd.demo.sandbox import stop, wait_until
from a11yd.system import watchdog

SOON = 5  # seconds, on a busy machine; stress/stalls.py measures the time


@pytest.fixture
def user(sandbox, orca):
    """With a daemon for each test."""
    user = User(sandbox, orca)
    yield user
    user.close_apps()
    for fault in sandbox.home.glob("stuck*"):
        fault.unlink()
    print("\n".join(orca.speech[-30:]))


@pytest.fixture
def daemon(user):
    user.processes.append(user.sandbox.start_daemon(sys.executable, APPS / "faulty_daemon.py"))
    user.orca.hear("ready")
    return user.processes[-1]


def assert_app_gets_keys(user, app):
    app.ask("set keys {}")
    user.type("abc")
    wait_until(lambda: app.ask("set keys") == "a b c", "The app did not get the keys.", SOON)


def held(sandbox):
    with closing(Display(sandbox.environment["DISPLAY"])) as display:
        return any(display.query_keymap()), bool(display.screen().root.query_pointer().mask & X.Button1Mask)


def test_a_stopped_daemon_gives_the_keys_back_and_does_nothing_with_them_later(user, daemon):
    app = user.open(CONTROLS)
    user.press("End", hear="Play sound")
    daemon.send_signal(signal.SIGSTOP)
    user.sandbox.press("Return")
    assert_app_gets_keys(user, app)
    time.sleep(2.5)
    daemon.send_signal(signal.SIGCONT)
    user.orca.hear("answers again")
    user.press("Home", hear="Device")
    assert app.ask("set played") == "0"

    user.press("super+alt+b", hear="Browse mode off")
    daemon.send_signal(signal.SIGSTOP)
    user.sandbox.xdotool("key", "--delay", "1", *["x"] * 600, "Insert", "F9")  # more than the line to the daemon holds
    wait_until(lambda: "F9" in app.ask("set keys"), "The keyboard froze.", 3 * SOON)
    daemon.send_signal(signal.SIGCONT)
    wait_until(lambda: a11yd(user.sandbox, "status").returncode == 0, "The daemon did not go on.")
    time.sleep(1)
    user.press("super+alt+b", hear="Browse mode on")


def test_nothing_is_left_held_down_by_a_daemon_that_stops_or_dies_in_a_click(user, daemon):
    app = user.open(CONTROLS)
    app.ask("set presses {}; bind all <ButtonPress> {lappend presses %s}")
    for count, fault in enumerate(("SIGSTOP", "SIGKILL"), 1):
        (user.sandbox.home / fault).touch()
        user.do("find", "Drum" if count == 1 else "Whistle", hear="Drum|Whistle")
        user.do("control-click")
        wait_until(lambda count=count: app.ask("llength $presses") == str(count), "Nothing was pressed.")
        for keeper in children(daemon.pid, "key_process"):
            os.kill(keeper, signal.SIGTERM)  # as systemd does
        wait_until(lambda: held(user.sandbox) == (False, False), "Something is still down.", SOON)
        assert_app_gets_keys(user, app)
        daemon.send_signal(signal.SIGCONT)
        time.sleep(2 if count == 1 else 0)
    assert [int(state) & X.ControlMask for state in app.ask("set presses").split()] == [X.ControlMask] * 2
    assert daemon.wait(SOON) == -signal.SIGKILL


def test_a_stuck_model_keeps_no_key_and_clicks_nothing_later(user, daemon):
    app, home = user.open(CONTROLS), user.sandbox.home
    user.press("End", hear="Play sound")
    (home / "stuck").touch()
    user.press("Return")
    user.press("super+alt+b", hear="Browse mode off")
    assert_app_gets_keys(user, app)
    (home / "stuck").unlink()
    user.orca.hear("Not clicked")
    assert app.ask("set played") == "0"

    user.press("super+alt+b", hear="Browse mode on")
    (home / "stuck-with-the-interpreter").touch()
    app.ask(".city insert end !")
    wait_until(lambda: not (home / "stuck-with-the-interpreter").exists(), "No look was taken.")
    assert_app_gets_keys(user, app)
    user.orca.hear("answers again")

    (home / "stuck-for-good").touch()
    app.ask(".city insert end !")
    user.orca.hear("stopped because of an error")
    assert daemon.wait(SOON) == watchdog.FAULT


def test_a_key_process_that_dies_or_stops_is_replaced(user, daemon):
    user.open(CONTROLS)
    for fault, key, words in ((signal.SIGKILL, "End", "Play sound"), (signal.SIGSTOP, "Home", "Device")):
        (first,) = children(daemon.pid, "key_process")
        os.kill(first, fault)
        wait_until(lambda first=first: set(children(daemon.pid, "key_process")) - {first}, "None came.")
        wait_until(lambda key=key, words=words: words in user.press(key), "The keys stayed with the app.")


def test_the_watchdog_restarts_a_dead_or_hung_daemon_which_stays_paused(user):
    impatient = "from a11yd.system import watchdog; watchdog.PATIENCE = 4; from a11yd.cli.main import main; main()"
    guard = user.sandbox.start_daemon(sys.executable, "-c", impatient, "run", "--watchdog")
    user.processes.append(guard)
    user.do("pause", hear="paused")
    for fault in (signal.SIGKILL, signal.SIGSTOP):
        time.sleep(1.5)
        os.kill(children(guard.pid, "run")[0], fault)
        user.orca.hear("ready.*restarted after a fault.*paused", 60)
    assert "Paused" in a11yd(user.sandbox, "status").stdout
    assert a11yd(user.sandbox, "run", "--watchdog").returncode == 1
    stop(guard)
    assert guard.returncode == 0
    user.processes.append(user.sandbox.start_daemon())
    assert "fault" not in user.orca.hear("ready")
    assert "Paused" not in a11yd(user.sandbox, "status").stdout
