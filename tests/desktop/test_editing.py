"""Text is corrected by speech alone: each key is chosen by what Orca has just said."""

import pytest
from harness import APPS, run

from a11yd.demo.sandbox import wait_until


def echo(user, key):
    """Orca 48 names no key at all in a field that a11yd guards."""
    return "" if "version 48" in run(user.sandbox, "orca", "--version") else f"{key} "


def step_to(user, key, letter):
    heard = []
    while letter not in heard:
        assert len(heard) < 14, heard
        heard.append(user.press(key, hear=r"\S"))
    return heard


@pytest.mark.parametrize("browse", [False, True])
def test_a_typo_in_the_middle_of_a_word_in_an_entry(user, browse):
    app = user.open(APPS / "notes.tcl", browse)
    user.press("e" if browse else "Tab", hear="Subject.*Hello wurld again")
    if browse:
        user.press("Return", hear="Editing")
    user.press("Home", hear="H$|unselected")
    assert step_to(user, "Right", "u") == ["e", "l", "l", "o", "space", "w", "u"]
    user.press("Delete", hear=f"^{echo(user, 'delete')}r$")
    user.press("o")
    user.orca.rest(0.6)
    assert user.press("Left", hear=r"\S") == "o"
    assert app.ask(".title get") == "Hello world again"


def test_a_typo_in_a_text_area(user):
    app = user.open(APPS / "notes.tcl", browse=False)
    app.ask("focus .body; .body mark set insert 1.0")
    user.press("Right", hear="Dear all|e$")
    user.press("Down", hear="blank")
    user.press("Down", hear="The meating is on Monday")
    step_to(user, "Right", "t")
    user.press("BackSpace", hear=f"^{echo(user, 'backspace')}a$")
    user.press("e")
    user.orca.rest(0.6)
    user.press("Down", hear="^Bring your own lunch")
    user.press("Up", hear="^The meeting is on Monday")
    assert app.ask(".body get 3.0 3.end") == "The meeting is on Monday."


@pytest.mark.parametrize(("tabs", "first", "second"), [(1, "H", "e"), (2, "N", "i")])
def test_a_selection_is_spoken_as_it_grows(user, tabs, first, second):
    user.open(APPS / "notes.tcl", browse=False)
    for _ in range(tabs):
        user.press("Tab", hear="selected")
    user.press("Home", hear=r"\S")
    user.press("shift+Right", hear=rf"\b{first} selected")
    user.press("shift+Right", hear=rf"\b{second} selected")


@pytest.mark.parametrize("font", [(), ("-fa", "DejaVu Sans Mono", "-fs", "11")], ids=["bitmap", "smooth"])
def test_a_terminal_keeps_its_lines_and_its_cursor(user, font):
    shell = "env", "PS1=ready> ", "bash", "--norc"
    user.start("xterm", *font, "-geometry", "60x10", "-e", *shell)
    user.enter(browse=False)
    user.type("echo green apple; echo red cherry")
    user.orca.rest(1)
    assert [user.press("Left", hear=r"\S") for _ in range(4)] == ["y", "r", "r", "e"]
    said = user.press("Return", hear="green apple.*red cherry") + user.orca.rest(1)
    assert said.count("green apple") == 1
    for _ in range(3):  # the same output again, until the screen scrolls
        user.press("Up", hear="echo green apple")
        assert user.press("Return", hear="green apple.*red cherry").count("green apple") == 1


def test_a_password_is_not_spoken_while_the_focus_is_followed(user):
    app = user.open(APPS / "notes.tcl", browse=False)
    app.ask(".title delete 0 end; .title configure -show *")
    user.orca.rest(1)
    user.press("Tab", hear="Subject")
    user.type("zq")  # a newer Orca echoes these by itself, as it would without a11yd
    user.orca.rest(1)
    heard = len(user.orca.speech)
    user.type("xj")
    wait_until(lambda: app.ask(".title get") == "zqxj", "The text did not arrive.", 5)
    user.press("Left", "BackSpace")
    user.orca.rest(1)
    assert not set(" ".join(user.orca.speech[heard:]).lower().split()) & {*"zqxj", "zqxj", "zq", "xj"}
