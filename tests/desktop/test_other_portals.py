"""GNOME without our extension is a desktop that has the portals and tells nothing of its windows."""

from functools import partial

from forms import NATIVE_FORM, answer_consent, start
from harness import a11yd

from benchmarks.compositors import Gnome

DESKTOP = partial(Gnome, has_extension=False)


def test_the_whole_monitor_is_read_and_clicked(user):
    app = start(user, NATIVE_FORM)
    user.orca.rest(3)
    a11yd(user.sandbox, "do", "recognise-window")
    answer_consent(user, "Share")
    user.orca.hear("Screen.*Browse mode on")
    user.do("find", "send me", hear="Send me news")
    user.do("activate", hear="checked")
    user.do("find", "submit", hear="Submit")
    user.do("activate", hear="Thank you")
    assert "news=1" in app.stdout.readline()
