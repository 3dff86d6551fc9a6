"""One physical press acts at most once, and only on what had been spoken before it."""

import time
from contextlib import closing

import pytest
from harness import APPS, CONTROLS
from Xlib import X
from Xlib.display import Display

from a11yd.demo.sandbox import wait_until

INSTALLER = APPS / "installer.tcl"
UNKNOWN_TOOLKIT = "rename send {}"  # which takes Tk off the list that it is known by
ENTER = 36


@pytest.fixture
def display(sandbox):
    with closing(Display(sandbox.environment["DISPLAY"])) as display:
        yield display


def strike(display, code):
    """Sooner than xdotool could start."""
    for kind in (X.KeyPress, X.KeyRelease):
        display.xtest_fake_input(kind, code)
    display.sync()


@pytest.mark.parametrize("key", ["Return", "space"])
def test_a_held_key_acts_once(user, key):
    app = user.open(INSTALLER)
    user.press("b", hear="Next")
    user.sandbox.xdotool("keydown", key, "sleep", "2", "keyup", key)
    user.orca.hear("Erase disk")
    user.orca.rest(1)
    assert app.ask("set pressed") == "Next"


def test_a_held_arrow_goes_on_moving(user):
    user.open(CONTROLS)
    user.sandbox.xdotool("keydown", "Down", "sleep", "1.6", "keyup", "Down")
    user.orca.hear("Play sound")


def test_enter_does_not_answer_a_question_that_has_only_just_popped_up(user, display):
    app = user.open(INSTALLER)
    for delay in (0, 0.02, 0.05, 0.12):
        app.ask("question; update; while {[focus] ne {.question.yes}} update")
        time.sleep(delay)
        strike(display, ENTER)
        user.orca.hear("Remove every file")
        user.orca.rest(0.7)
        assert app.ask("set pressed") == ""
        app.ask("destroy .question")
        user.orca.hear("Welcome.*Browse mode on")
    app.ask("question")
    user.orca.hear("Browse mode on")
    user.press("b", hear="Yes")
    user.press("Return", hear="Nothing changed")
    assert app.ask("set pressed") == "Yes"


def test_enter_right_after_alt_tab_does_not_reach_a_browsed_app(user, display):
    app = user.open(INSTALLER)
    app.ask("bind . <Return> go")
    user.start("xterm", "-T", "Elsewhere")
    user.enter(browse=False)
    installer = int(app.ask("wm frame ."), 16)
    user.sandbox.start("xdotool", "key", "alt+Tab")
    while (focus := display.get_input_focus().focus) in (0, 1) or focus.query_tree().parent.id != installer:
        time.sleep(0.002)
    strike(display, ENTER)
    user.orca.hear("Welcome.*Browse mode on")
    user.orca.rest(0.7)
    assert app.ask("set pressed") == ""


def test_a_key_that_comes_with_the_focus_does_not_reach_a_browsed_app(user, display):
    app = user.open(INSTALLER)
    app.ask("bind . <Return> go")
    installer = int(user.sandbox.xdotool("getactivewindow"))
    user.start("xterm", "-T", "Elsewhere")
    user.enter(browse=False)
    display.set_input_focus(installer, X.RevertToParent, X.CurrentTime)
    strike(display, ENTER)
    user.orca.hear("Welcome.*Browse mode on")
    user.orca.rest(0.7)
    assert app.ask("set pressed") == ""


def test_a_tk_app_that_is_stuck_is_not_clicked(user):
    app = user.open(INSTALLER)
    user.press("b", hear="Next")
    app.ask("hang 4")
    user.press("Return", hear="Not clicked. Installer is not responding")
    user.orca.hear("Delete all")
    assert app.ask("update; set pressed") == ""


def test_a_stuck_app_that_gives_no_sign_of_life_gets_one_click_at_most(user):
    app = user.open(INSTALLER, setup=UNKNOWN_TOOLKIT)
    user.press("b", hear="Next")
    app.ask("hang 8")
    user.press("Return", hear="Nothing changed")
    for _ in range(2):
        user.press("Return", hear="Not clicked. Installer has drawn nothing since the last click")
    user.orca.hear("Erase disk|Delete all")
    assert len(app.ask("update; set pressed").split("} {")) == 1


def test_a_button_that_changes_while_it_is_held_is_not_run(user):
    app = user.open(INSTALLER, setup=UNKNOWN_TOOLKIT)
    app.ask("bind .go <ButtonPress> {.go configure -text {Delete all}}")
    user.press("b", hear="Next")
    user.press("Return", hear="Next changed while it was pressed")
    assert app.ask("set pressed") == ""


def test_both_names_are_said_when_another_button_is_in_the_clicked_ones_place(user):
    app = user.open(INSTALLER)
    app.ask("pack [button .stop -text Cancel -width 14]; .go configure -command {pack .stop -before .go -pady 20}")
    user.orca.rest(1)
    user.press("Home", "b", hear="Next")
    user.press("Return", hear="Next has become Cancel")


def test_an_app_that_takes_events_gets_the_release_at_once(user):
    app = user.open(INSTALLER)
    app.ask("bind .go <ButtonPress> {set down %t}; bind .go <ButtonRelease> {set up %t}")
    user.press("b", hear="Next")
    user.press("Return", hear="Erase disk")
    assert int(app.ask("expr {$up - $down}")) < 60


def test_clicks_go_on_after_the_connection_that_pings_is_lost(user, daemon, display):
    def connections():
        clients = display.res_query_clients().clients
        asked = [{"client": client.resource_base, "mask": 2} for client in clients]
        return {own.spec.client for own in display.res_query_client_ids(asked).ids if own.value == [daemon.pid]}

    app = user.open(CONTROLS)
    user.press("End", hear="Play sound")
    before = connections()
    user.press("Return", hear="Nothing changed")
    (pinger,) = connections() - before
    for resource in range(pinger, pinger + 3):
        user.sandbox.xdotool("windowkill", str(resource))
    wait_until(lambda: pinger not in connections(), "The connection was not closed.")
    user.press("Return", hear="Nothing changed")
    assert app.ask("set played") == "2"
