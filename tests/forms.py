"""The keyboard-only form test, for every desktop."""

import re
import signal
import subprocess
import time

from harness import APPS, FORM, SYSTEM_PYTHON

X11_FORM, NATIVE_FORM = ("wish", FORM), (SYSTEM_PYTHON, APPS / "native_form.py")
PASSWORD = "zqj7vk"


def start(user, command):
    return user.start(*command, stdout=subprocess.PIPE)


def fill_in(user, app):
    user.press("Home", "e", hear="Name.*entry")
    user.press("Return", hear="Editing")
    user.type("Robin")
    user.press("Tab", hear="Password.*password text")
    user.press("Return", hear="Editing")
    user.type(PASSWORD)
    user.press("Tab", hear="Send me news check box not checked")
    assert "not checked" not in user.press("space", hear="checked")
    user.press("q", "shift+Tab", "End", "shift+b", hear="Submit.*button")
    user.press("Return", hear="Thank you")
    assert app.stdout.readline().startswith(f"name=Robin password={PASSWORD} news=1")
    assert PASSWORD not in "".join(user.orca.log)


def answer_consent(user, button, monitors=1):
    """By keyboard, as Orca reads the desktop's dialog."""
    user.orca.hear("will now ask.*Allow remote interaction")
    said = user.orca.hear("MetaVendor|Remote desktop|Allow remote", 60) + user.orca.rest(1)
    if monitors > 1 and "MetaVendor" in said:  # GNOME 43 has them in a list
        user.press("Return", "ctrl+Down", "Return")
        user.orca.rest(2)
    for _ in range(12):
        said = user.press("Tab", hear=r"\w\.") + user.orca.rest(1)  # or late words pass for the next control's
        if re.search(f"{button}.*button", said):
            break
        if (
            button == "Share"
            and "Cancel" not in said
            and re.search("interaction.*not checked|MetaVendor.*not pressed", said, re.I)
        ):
            user.press("space", hear="checked|pressed")
    user.sandbox.press("Return")


def submit_past_a_stalled_daemon(user, app, daemon):
    daemon.send_signal(signal.SIGSTOP)
    try:
        time.sleep(1.2)
        user.press("o", "k", "Tab", "Tab", "Tab", "space")
        assert app.stdout.readline().startswith("name=ok")
    finally:
        daemon.send_signal(signal.SIGCONT)
    user.orca.hear("Thank you")
    user.press("Home", "e", hear="Name")
