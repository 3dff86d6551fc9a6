"""In an app that has a tree, a11yd adds only what is missing."""

import re
import subprocess

import pytest
from harness import APPS, SYSTEM_PYTHON, a11yd


@pytest.fixture
def app(user):
    app = user.start(SYSTEM_PYTHON, APPS / "gtk_partial.py", stdout=subprocess.PIPE)
    user.greeting = user.orca.hear("Also shown")
    return app


def printed(app):
    app.terminate()
    return app.communicate()[0].splitlines()


def test_only_the_canvas_is_added_and_orca_then_returns_to_the_app(user, app):
    assert re.search("Also shown: Fuel is low. 2 buttons", user.greeting)
    assert user.greeting.count("Continue") == 1
    user.press("super+alt+b", hear="Browse mode on")
    assert not re.search("Continue|Callsign|Abort", user.press("a", hear="Fuel is low.*Launch probe.*Open hatch"))
    user.press("End", hear="Open hatch")
    user.press("Return", hear="Nothing changed")
    user.press("super+alt+b", hear="Browse mode off")
    user.press("shift+Tab", hear="Abort push button|Abort button")
    assert printed(app) == ["Open hatch"]


def test_a_nameless_control_is_named_once_and_a_named_one_is_left_to_orca(user, app):
    assert user.press("Tab", hear="button.*cut").count("cut") == 1
    user.press("Tab", hear="text.*Callsign")
    assert (user.press("Tab", hear="Abort") + user.orca.rest(1.5)).count("Abort") == 1


def test_a_nameless_control_can_be_labelled(user, app):
    user.press("Tab", hear="cut")
    user.press("super+alt+n", hear="Label")
    user.type("Sever")
    user.press("Return", hear="Labelled the button.*Sever")
    user.press("Tab", hear="Callsign")
    user.press("shift+Tab", hear="Sever")
    assert a11yd(user.sandbox, "labels", "remove", "sever").returncode == 0
    assert printed(app) == []


def test_the_window_the_object_and_the_screen_are_recognised_on_request(user, app):
    user.press("super+alt+o", hear="1 button.*Browse mode on")
    assert "Abort" not in user.press("a", hear="Continue")
    user.press("super+alt+w", hear="buttons.*Browse mode on")
    user.do("find", "abort", hear="Abort")
    user.press("Return", hear="Nothing changed|Abort")
    user.press("super+alt+d", hear="Screen.*Browse mode on")
    user.press("a", hear="Flight deck.*Launch probe")
    user.do("find", "launch", hear="Launch")
    user.press("Return", hear="Nothing changed")
    user.press("super+alt+b", hear="Browse mode off")
    assert printed(app) == ["Abort", "Launch probe"]
