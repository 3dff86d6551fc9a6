"""With browse mode off, Orca speaks the app's own focus and highlight."""

import pytest
from harness import APPS, FORM, SYSTEM_PYTHON

from a11yd.demo.sandbox import wait_until


def test_list_rows_are_spoken_also_while_the_list_scrolls(user):
    app = user.open(APPS / "orchard.tcl", browse=False)
    for tree in app.ask("lrange $trees 1 10").split():
        assert "not selected" not in user.press("Down", hear=f"^{tree}|[ .]{tree}")
    assert app.ask("$list get [$list curselection]") == "Cypress"
    user.press("Up", hear="Chestnut")


def test_tab_is_followed_through_fields_buttons_and_check_boxes(user):
    app = user.open(APPS / "notes.tcl", browse=False)
    stops = {".title": "Subject.*Hello", ".owner": "Owner.*Night shift", ".save": "Save.*button",
             ".urgent": "Urgent check box", ".body": "entry|text"}  # fmt: skip
    for widget, words in stops.items():
        user.press("Tab", hear=words)
        assert app.ask("focus") == widget


def test_browsing_starts_where_the_apps_focus_was(user):
    user.open(APPS / "notes.tcl", browse=False)
    for words in ("Subject", "Owner", "Save"):
        user.press("Tab", hear=words)
    user.press("super+alt+b", hear="Browse mode on")
    user.press("Tab", hear="Urgent")


def test_menu_items_are_followed(user):
    user.open(FORM, browse=False)
    user.press("F10", hear="Clear form")
    user.press("Down", hear="Quit")
    user.press("Right", hear="Metric")
    user.press("Escape")


def test_a_tab_and_its_new_screen_are_spoken_once(user):
    app = user.open(APPS / "orchard.tcl", browse=False)
    app.ask("focus .tabs")
    user.orca.rest(1)
    said = user.press("Right", hear="Account.*tab.*New screen.*3 text fields") + user.orca.rest(1.5)
    assert said.count("New screen") == 1


@pytest.mark.parametrize("setup", ["set style colour", "set style bar", "set style pointer", "wind"])
def test_a_games_menu_is_followed(user, setup):
    app = user.open(APPS / "game.tcl", browse=False)
    app.ask(f"{setup}; draw")
    user.orca.rest(2)
    for key, entry in [("Down", "Continue"), ("Down", "Options"), ("Up", "Continue"), ("Up", "New game")]:
        said = user.press(key, hear=entry) + user.orca.rest(0.6)
        assert [name for name in ("New game", "Continue", "Options", "High", "Leave") if name in said] == [entry]


CLICK = """import pyatspi
app = next(app for app in pyatspi.Registry.getDesktop(0) if app.name == "a11yd")
pyatspi.findDescendant(app, lambda node: node.name == "Urgent").queryAction().doAction(0)"""


def test_a_requested_click_does_not_go_to_the_apps_focus(user):
    app = user.open(APPS / "notes.tcl", browse=False)
    app.ask("set saved 0; .save configure -command {incr saved}")
    for words in ("Subject", "Owner", "Save"):
        user.press("Tab", hear=words)
    # The look just before the click then finds a change.
    app.ask("proc tick {} {.status configure -text [clock milliseconds]; after 30 tick}; tick")
    user.orca.rest(1.5)
    user.start(SYSTEM_PYTHON, "-c", CLICK).wait()
    wait_until(lambda: app.ask("list $urgent $saved") != "0 0", "Nothing was clicked.", 10)
    assert app.ask("list $urgent $saved") == "1 0"
