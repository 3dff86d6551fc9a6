"""GNOME without our extension is a desktop that has the portals and tells nothing of its windows."""

import re
from functools import partial

from forms import NATIVE_FORM, answer_consent, start
from harness import a11yd

from a11yd.demo.sandbox import wait_until
from benchmarks.compositors import Gnome

DESKTOP = partial(Gnome, has_extension=False)


def test_the_whole_monitor_is_read_and_clicked(user):
    wait_until(lambda: re.search("has no keys|the shortcuts", " ".join(user.orca.speech)), "Nothing was said of keys.")
    if has_shortcuts := "the shortcuts" in " ".join(user.orca.speech):  # from GNOME 48 on
        user.orca.hear("Add Keyboard Shortcuts", 60)
        user.sandbox.press("alt+a")
    app = start(user, NATIVE_FORM)
    user.orca.rest(3)
    if has_shortcuts:
        user.sandbox.press("super+alt+w")
    else:
        a11yd(user.sandbox, "do", "recognise-window")
    answer_consent(user, "Share")
    user.orca.hear("Screen.*Browse mode on")
    user.do("find", "send me", hear="Send me news")
    user.do("activate", hear="checked")
    user.do("find", "submit", hear="Submit")
    if has_shortcuts:
        user.press("super+alt+Return", hear="Thank you")
    else:
        user.do("activate", hear="Thank you")
    assert "news=1" in app.stdout.readline()
