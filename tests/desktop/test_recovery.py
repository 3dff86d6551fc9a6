"""The daemon goes on by itself when what is around it fails or changes."""

import os
import random
import re
import resource
import signal
import time
from contextlib import closing

import pytest
from harness import CONTROLS, SYSTEM_PYTHON, User, a11yd, children, run, service
from Xlib import X
from Xlib.display import Display

from a11yd.demo.orca import Orca
from a11yd.demo.sandbox import wait_until

CAPTIONS = True
BUSY = """import gi, time; gi.require_version('Gtk', '3.0'); from gi.repository import GLib, Gtk
button = Gtk.Button(label='Work hard', margin=40); window = Gtk.Window(title='Busy', child=button)
button.connect('clicked', lambda _: GLib.timeout_add(100, time.sleep, 99)); window.show_all(); Gtk.main()"""


@pytest.fixture
def user(sandbox, orca, daemon):
    """A test may give the user another Orca."""
    user = User(sandbox, getattr(sandbox, "orca", orca))
    yield user
    user.close_apps()
    sandbox.orca = user.orca
    print("\n".join(user.orca.speech[-30:]))
    assert (sandbox.home / "daemon-errors").read_text() == ""
    assert daemon.poll() is None


def play(user, app):
    played = int(app.ask("set played"))
    user.press("Home", hear="Device")
    user.press("End", hear="Play sound")
    user.press("Return")
    wait_until(lambda: app.ask("set played") == str(played + 1), "The button was not clicked.", 15)
    user.orca.hear("Nothing changed")


def test_a_hung_app_is_not_clicked_and_is_named(user):
    app = user.open(CONTROLS)
    user.press("End", hear="Play sound")
    app.process.send_signal(signal.SIGSTOP)
    user.press("Return", hear="Not clicked. Sound settings is not responding")
    app.process.send_signal(signal.SIGCONT)
    play(user, app)
    assert app.ask("set played") == "1"

    user.start(SYSTEM_PYTHON, "-c", BUSY, env=user.sandbox.environment | {"NO_AT_BRIDGE": "1"})
    user.enter()
    user.press("b", hear="Work hard")
    user.press("Return", hear="Clicked. Busy is not responding")
    user.press("Return", hear="Not clicked. Busy is not responding")


def test_a_click_waits_for_a_pointer_that_is_frozen_for_a_moment(user):
    app = user.open(CONTROLS)
    user.press("End", hear="Play sound")
    with closing(Display(user.sandbox.environment["DISPLAY"])) as display:
        display.screen().root.grab_pointer(False, 0, X.GrabModeSync, X.GrabModeAsync, X.NONE, X.NONE, X.CurrentTime)
        user.sandbox.press("Return")
        time.sleep(0.7)
    assert "Not clicked" not in user.orca.hear("Nothing changed|Not clicked")
    assert app.ask("set played") == "1"


def test_a_hung_accessible_app_is_named(user):
    app = user.start(SYSTEM_PYTHON, CONTROLS.with_name("gtk_form.py"))
    user.orca.hear("Native form")
    other = user.open(CONTROLS, browse=False)
    app.send_signal(signal.SIGSTOP)
    other.process.kill()
    wait_until(lambda: "Native form" in user.sandbox.xdotool("getactivewindow", "getwindowname"), "It got no focus.")
    user.orca.hear("Native form is not responding")
    app.send_signal(signal.SIGCONT)
    wait_until(lambda: "accessible by itself" in a11yd(user.sandbox, "status").stdout, "It was not looked at again.")


def test_a_window_may_close_in_a_capture_or_a_click(user):
    app, chance = user.open(CONTROLS), random.Random(8)
    app.ask("""proc pop {} {toplevel .d; wm geometry .d +[winfo rootx .]+[winfo rooty .]; wm title .d Passing
               pack [button .d.b -text {Go away}] -padx 90 -pady 90}
               set presses 0; foreach w {. .device .volume .city .sounds .test} {bind $w <Button> {+incr presses}}""")
    for _ in range(8):
        app.ask(f"pop; after {chance.randrange(20, 300)} {{destroy .d}}; tkwait window .d")
    for event in ("Enter", "ButtonPress"):
        user.orca.rest(1)
        user.sandbox.xdotool("mousemove", "0", "0")
        app.ask(f"pop; bind .d.b <{event}> {{destroy .d; break}}")
        user.orca.hear("Passing.*Browse mode on")
        user.press("b", hear="Go away")
        user.press("Return", hear="Sound settings.*Browse mode on")
        assert event == "Enter" or app.ask("set presses") == "0"  # the first is the instant after the check
        app.ask("set presses 0")
    play(user, app)


def test_browse_keys_and_clicks_follow_a_change_of_layout_and_resolution(user):
    app = user.open(CONTROLS)
    try:
        for layout, code in (("ru", "56"), ("us -variant dvorak", "57")):
            run(user.sandbox, "setxkbmap", *layout.split())
            user.press("Home", hear="Device")
            user.press(code, hear="Play sound")
    finally:
        run(user.sandbox, "setxkbmap", "us", "-variant", "")
    app.ask("wm geometry . +700+500")
    run(user.sandbox, "xrandr", "--newmode", "small", "0", "800", "0", "0", "0", "600", "0", "0", "0")
    run(user.sandbox, "xrandr", "--addmode", "screen", "small")
    run(user.sandbox, "xrandr", "--output", "screen", "--mode", "small")
    user.orca.rest(1.5)
    run(user.sandbox, "xrandr", "--output", "screen", "--mode", "1280x900")
    user.orca.rest(1.5)
    play(user, app)


def test_a_full_disk_is_reported_and_loses_no_label(user, daemon):
    user.open(CONTROLS)
    user.press("End", hear="Play sound")
    user.do("label", "Try it", hear="Labelled")
    user.press("Return", hear="Nothing changed")
    file = user.sandbox.home / ".local/share/a11yd/labels.json"
    stored, limits = file.read_bytes(), resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (10, limits[1]))  # each write then fails part of the way
    try:
        user.press("super+alt+n", hear="Label")
        user.press("x", "Return", hear="Not saved: Cannot write .*labels.json")
    finally:
        resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, limits)
    assert [own.read_bytes() for own in file.parent.iterdir()] == [stored]
    user.do("unlabel", hear="Label removed")


def test_a_caption_comes_though_its_worker_crashes(user, daemon):
    script = user.sandbox.home / "photo.tcl"
    script.write_text("wm title . Photo; pack [label .p -image [image create photo -file photo.png]] -padx 30 -pady 30")
    user.open(script)
    wait_until(lambda: children(daemon.pid, "captions"), "No worker started.")
    os.kill(children(daemon.pid, "captions")[0], signal.SIGKILL)
    user.press("g")
    user.orca.hear(r"Guess: \w", 180)


def test_a_restart_of_the_registry_orca_or_the_bus_keeps_the_users_place(user):
    sandbox, app = user.sandbox, user.open(CONTROLS)
    service(sandbox, "at-spi2-registryd").kill()
    user.orca.hear("connected again")
    play(user, app)
    for kills_bus in (False, True):
        if kills_bus:
            service(sandbox, "accessibility.conf").kill()
        user.orca.stop()
        user.orca = Orca(sandbox)
        wait_until(lambda: re.search("Play sound.*Browse mode on", " ".join(user.orca.speech)), "No place was said.")
        user.orca.rest()
        play(user, app)
