"""A full-screen VNC viewer grabs the keyboard. Its server is our own, on a socket in the sandbox."""

import subprocess
from contextlib import closing

import pytest
from harness import FORM
from Xlib import X
from Xlib.display import Display

from a11yd.demo.sandbox import wait_until


def is_grabbed(sandbox):
    with closing(Display(sandbox.environment["DISPLAY"])) as display:
        hidden = display.screen().root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly)
        return hidden.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime) == X.AlreadyGrabbed


@pytest.fixture
def remote(user):
    socket = user.sandbox.home / "vnc"
    options = f"-displayfd 1 -geometry 1280x900 -SecurityTypes None -rfbport -1 -rfbunixpath {socket}".split()
    display = user.start("Xtigervnc", *options, stdout=subprocess.PIPE).stdout.readline().strip()
    script = user.sandbox.home / "remote.tcl"
    script.write_text(f"source {FORM}; update; focus -force .; bind all <Key> {{puts %K; flush stdout}}; puts up")
    environment = user.sandbox.environment | {"DISPLAY": f":{display}"}
    app = user.start("wish", script, env=environment, stdout=subprocess.PIPE)
    assert app.stdout.readline() == "up\n"
    yield app, ["xtigervncviewer", "-FullScreen", "-RemoteResize=0", "-AutoSelect=0", "-NoJPEG", socket]
    user.close_apps()


def test_the_toggle_works_and_browse_keys_stay_here(user, remote):
    app, viewer = remote
    first = user.start(*viewer)
    user.orca.hear("Browse mode off")
    wait_until(lambda: is_grabbed(user.sandbox), "The viewer took no keyboard.")
    user.press("super+alt+b", hear="Browse mode on")
    user.press("x", hear="Send me news")
    user.press("space", hear="checked")
    user.press("q", "End", "shift+b", hear="Submit")
    user.press("Return", hear="Thank you")
    first.terminate()

    user.start(*viewer)
    user.orca.hear("Browse mode on.*taken the keyboard.*Press Super Alt B")
    user.press("super+alt+b", hear="Browse mode on")
    user.press("super+alt+b", hear="Browse mode off")
    user.press("k")
    printed = list(iter(lambda: app.stdout.readline().strip(), "k"))
    assert "name= password= news=1 plan=Monthly units=Metric" in printed
    assert not {"x", "q", "space", "End", "Return"} & set(printed)
