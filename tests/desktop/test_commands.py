import re
import subprocess

from harness import APPS, CONTROLS, FORM, a11yd

from a11yd.demo.sandbox import wait_until

FOLDERS = APPS / "folders.tcl"
CAPTIONS = True


def clipboard(user):
    return user.start("xclip", "-o", "-selection", "clipboard", stdout=subprocess.PIPE).communicate(timeout=10)[0]


def test_read_list_find_copy_and_enlarge(user):
    app = user.open(FORM, setup="set name Robin; set password hidden")
    user.press("a", hear="File.*Name, text field, Robin.*Password, password field, filled.*Submit.*Not sent yet")
    assert "Not sent" not in user.press("shift+a", hear="Send me news, check box, not checked.*Submit, button")
    user.press("f", hear="Find.*entry")
    user.type("LY")
    user.press("Return", hear="Monthly")
    user.press("n", hear="Yearly")
    user.press("shift+n", hear="Monthly")
    user.press("z", hear="Enlarged: .*Monthly")
    user.do("find", "nowhere", hear="Not found")
    user.press("f", "x", "Escape", hear="Cancelled")
    user.do("find", "robin", hear="Robin")
    user.press("y", hear="Copied 1 word")
    assert clipboard(user) == "Robin"
    user.press("shift+y", hear="Copied")
    assert re.search("Name: Robin\n.*Send me news\n.*Not sent yet", clipboard(user), re.S)
    assert app.ask("set name") == "Robin"


def test_each_kind_of_click_and_the_pointer(user):
    app = user.open(FOLDERS)
    user.do("find", "target", hear="Target")
    keys = {"Menu": "Button-3", "ctrl+Return": "Control-1", "shift+Return": "Shift-1"}
    for key, events in (keys | {"ctrl+shift+Return": "Button-1 Double-1"}).items():
        app.ask("set clicks {}")
        user.press(key, hear="Nothing changed")
        assert app.ask("set clicks") == events
    user.press("p", hear="Pointer on Target")
    user.orca.rest(0.5)
    assert app.ask("winfo containing {*}[winfo pointerxy .]") == ".target"


def test_expand_and_collapse(user):
    app = user.open(FOLDERS)
    user.do("find", "letters", hear="Letters")
    user.press("shift+Left", hear="collapsed already")
    user.press("shift+Right", hear="Invoice.*Expanded")
    assert app.ask(".tree item Letters -open") in ("1", "true")
    user.press("shift+Left", hear="Collapsed")
    user.do("find", "target", hear="Target")
    user.press("shift+Right", hear="Not clicked.*no arrow")
    assert app.ask("set clicks") == ""


def test_any_word_can_be_clicked_in_plain_text(user):
    app = user.open(FOLDERS)
    user.press("w", hear="Plain text")
    user.press("End", hear="Choose north or south today")
    for word in ("Choose", "north", "or", "south"):
        user.press("Right", hear=word)
    user.press("Return", hear="Nothing changed")
    assert app.ask("set clicks") == "south"
    user.press("Up", hear="Target")
    user.press("w", hear="Controls")
    user.press("b", hear="Target.*button")


def test_a_picture_is_described_and_asked_about_but_a_button_is_not(user):
    script = user.sandbox.home / "photo.tcl"
    script.write_text(
        "wm title . Photo; pack [label .p -image [image create photo -file photo.png]] [button .b -text Close] "
        "-padx 30 -pady 12"
    )
    user.open(script)
    user.press("End", "d", hear="not a picture")
    user.press("g", "shift+d", hear="Question")
    user.type("What colour is the insect?")
    user.press("Return", hear="Looking")
    user.orca.hear(r"notification Guess: \w|^Guess: \w", 120)
    user.sandbox.xdotool("key", "d")
    user.orca.hear(r"Looking.*Guess: \w", 120)


def test_help_tells_the_keys_of_the_mode(user):
    user.open(CONTROLS, browse=False)
    assert "next control" not in user.press("super+alt+h", hear="Super Alt B: browse mode on or off")
    user.press("super+alt+b", hear="Browse mode on")
    user.press("super+alt+h", hear="Tab: next control.*Enter or Space: activate.*Super Alt Z: pause")


def test_a_pause_gives_the_app_its_keys_until_it_ends(user):
    app = user.open(CONTROLS)
    user.press("super+alt+z", hear="paused")
    assert "Paused" in a11yd(user.sandbox, "status").stdout
    assert "paused" in a11yd(user.sandbox, "do", "next").stderr
    app.ask("set keys {}")
    user.press("b", "Down")
    wait_until(lambda: app.ask("set keys") == "b Down", "The keys did not reach the app.", 5)
    app.ask(".test configure -text Changed")
    assert user.orca.rest(1) == ""
    user.press("super+alt+z", hear="resumed.*Browse mode on")
    user.press("End", hear="Changed")
