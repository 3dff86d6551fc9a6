"""Typed keys reach the field that they are meant for, or none, and no masked one is spoken."""

import contextlib
import re
import time

import pytest
from harness import APPS

from a11yd.demo.sandbox import wait_until
from a11yd.schema.errors import A11ydError

LOGIN = APPS / "login.tcl"
MASKED = re.compile(r"\b[79]\b|79|\b[qz]\b|qz", re.IGNORECASE)


def holds(app, **fields):
    def now():
        return {name: app.ask(f"set {name}") for name in fields}

    with contextlib.suppress(A11ydError):
        wait_until(lambda: now() == fields, "", 5)
    assert now() == fields


def test_shift_right_after_enter_does_not_keep_the_focus_in_the_last_field(user):
    app = user.open(LOGIN)
    app.ask("focus -force .user")
    user.press("End", "shift+e", hear="entry")
    user.sandbox.xdotool("key", "Return", "keydown", "Shift_L", "sleep", "0.15", "key", "q", "keyup", "Shift_L")
    user.type("z79")
    holds(app, user="", secret="Qz79")
    assert not MASKED.search(user.orca.rest(1))


def test_nothing_is_typed_if_the_field_does_not_take_the_focus(user):
    app = user.open(LOGIN)
    app.ask("focus -force .user; bind .secret <1> break")
    user.press("End", "shift+e", hear="entry")
    user.press("Return", "q", "b", "space", "z", hear="Not typed. The field did not take the focus")
    assert [app.ask(f"set {name}") for name in ("user", "secret", "erased")] == ["", "", "0"]


@pytest.mark.parametrize("delay", [15, 120])
def test_typing_goes_on_in_the_field_that_tab_leads_to(user, delay):
    app = user.open(LOGIN)
    user.press("e", hear="Name")
    user.press("Return", hear="Editing")
    user.sandbox.xdotool("type", "--delay", str(delay), "Ann\tBig bay")
    holds(app, user="Ann", place="Big bay", erased="0")


def test_keys_that_are_typed_while_earlier_ones_are_delivered_stay_in_order(user):
    app = user.open(LOGIN)
    user.press("e", hear="Name")
    user.press("Return", hear="Editing")
    for delay in (8, 25, 40, 70):
        app.ask("set user {}; set place {}")
        user.sandbox.xdotool("type", "--delay", str(delay), "\tAb Cd eF gh ii jk")
        holds(app, place="Ab Cd eF gh ii jk")
        user.press("shift+Tab", hear="Name")
        user.press("Return", hear="Editing")


def test_enter_on_the_field_that_tab_led_to_only_starts_editing(user):
    app = user.open(LOGIN)
    app.ask("bind . <Return> {incr erased}")
    user.press("e", hear="Name")
    user.press("Return", hear="Editing")
    assert "password" not in user.press("Tab", hear="Place.*entry")
    user.press("Return", hear="Editing")
    user.type("Rome")
    holds(app, place="Rome", erased="0")


def test_tab_from_the_last_field_says_that_browse_mode_is_back(user):
    user.open(LOGIN)
    user.press("End", "shift+e", hear="entry")
    user.press("Return", hear="Editing")
    user.press("Tab", hear="Erase.*Browse mode")


@pytest.mark.parametrize("browse", [True, False])
def test_no_character_is_spoken_in_a_masked_field_that_has_no_telling_label(user, browse):
    app = user.open(LOGIN, browse)
    if browse:
        user.press("End", "shift+e", hear="entry")
        user.press("Return", hear="Editing")
    else:
        app.ask("focus -force .secret")
        user.orca.rest(1)
    user.type("qz79")
    holds(app, secret="qz79")
    assert not MASKED.search(user.orca.rest(1))


@pytest.mark.parametrize("browse", [True, False])
def test_no_character_is_spoken_when_the_app_moves_on_to_a_masked_field(user, browse):
    app = user.open(LOGIN, browse)
    app.ask("trace add variable user write {apply {args {if {[string length $::user] == 3} {focus .secret}}}}")
    for delay in (60, 90, 130, 200):
        app.ask("set user {}; set secret {}")
        if browse:
            user.do("browse-on", hear="Browse mode on")
            user.press("Home", "e", hear="Name")
            user.press("Return", hear="Editing")
        else:
            app.ask("focus -force .user")
            user.press("End")
            time.sleep(0.7)
        user.sandbox.xdotool("type", "--delay", str(delay), "abc79qz")
        holds(app, user="abc", secret="79qz")
        assert not MASKED.search(user.orca.rest(0.7))


@pytest.mark.parametrize("pause", [0.05, 1])
def test_no_character_is_spoken_after_the_apps_own_tab_into_a_masked_field(user, pause):
    app = user.open(LOGIN, browse=False)
    app.ask("set user Ann")
    user.press("Tab", hear="Name")
    user.press("Tab", hear="Place")
    user.sandbox.xdotool("key", "Tab", "sleep", str(pause), "type", "--delay", "90", "qz79")
    holds(app, secret="qz79")
    assert not MASKED.search(user.orca.rest(1))


def test_a_clear_field_is_still_echoed(user):
    user.open(LOGIN)
    user.press("e", hear="Name")
    user.press("Return", hear="Editing")
    for letter in "hen":
        user.press(letter, hear=rf"\b{letter}\b")
