"""Apps that take the whole keyboard, as Swing does for a menu that it draws inside its window."""

import pytest
from harness import CONTROLS

from a11yd.demo.sandbox import wait_until


@pytest.fixture
def document(user):
    file, settings = user.sandbox.home / "letter.txt", user.sandbox.home / "jedit"
    file.write_text("Dear reader\n")
    settings.mkdir()
    (settings / "properties").write_text("firstTime=false\ntip.show=false\nview.width=1000\nview.height=800\n")
    user.start("jedit", f"-settings={settings}", "-nosplash", "-noserver", "-noplugins", "-nobackground", file)
    wait_until(lambda: "letter" in user.sandbox.xdotool("getactivewindow", "getwindowname"), "No editor came.", 60)
    user.enter()
    user.orca.rest(1.5)
    return file


def test_a_swing_menu_is_browsed_and_gets_no_browse_key(user, document):
    user.do("find", "Markers", hear="Markers")
    user.press("Return", hear="Add.Remove Marker")
    assert "Dear" not in user.press("Down", "Down", hear="Remove All Markers")
    user.press("f", hear="Find")
    user.type("swap")
    user.press("Return", hear="Swap Caret")
    user.press("Escape", hear="Markers")
    user.do("find", "Utilities", hear="Utilities")
    user.press("Return", hear="File System Browser")
    user.do("find", "Troubleshooting", hear="Troubleshooting")
    user.press("Return", hear="Activity Log")
    user.press("super+alt+b", hear="Browse mode off")
    user.press("Escape", "Escape", "Escape")
    user.orca.rest(1)
    assert "letter" in user.sandbox.xdotool("getactivewindow", "getwindowname")
    user.press("x", "ctrl+s")
    wait_until(lambda: document.read_text() == "xDear reader\n", "The document got other keys.", 5)


def test_the_user_is_told_at_once_when_an_app_takes_the_keyboard_by_itself(user):
    app = user.open(CONTROLS)
    user.orca.rest(2.2)
    app.ask("set keys {}; grab -global .")
    user.orca.hear("taken the keyboard, so browse mode is off")
    user.press("super+alt+b", hear="Browse mode on")
    app.ask("set keys {}")
    user.press("End", hear="Play sound")
    assert app.ask("set keys") == ""
