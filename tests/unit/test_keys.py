from dataclasses import replace

import pytest
from simulation.user import TOGGLE, browsing, down, tap, up

from a11yd.daemon.core.model import events
from a11yd.daemon.core.model.bindings import Mode
from a11yd.daemon.core.model.echo import LONGEST_WAIT, Echo
from a11yd.schema.geometry import Box
from a11yd.schema.keys import POINTER_BUTTON, KeyboardHolder
from a11yd.schema.nodes import Node
from a11yd.system.crash_reports import report_fault


def field(value, *states):
    return Node("textfield", Box(0, 0, 9, 9), value=value, states=frozenset(states))


def play(world, *keys):
    for key in keys:
        world.key(key)
        world.wait(0.03)
    world.wait(2)


def clicked(world):
    return [click.node.name for click in world.clicks]


@pytest.mark.parametrize("modifier", ["Insert", "Caps_Lock"])
@pytest.mark.parametrize("orca_needs_keys", [True, False])
def test_no_key_is_a_browse_key_while_an_orca_modifier_is_held(modifier, orca_needs_keys):
    world = browsing(needs_keys=orca_needs_keys)
    play(world, down(modifier), down("Return"), up("Return"), up(modifier))
    assert world.presses[-1].is_kept
    assert clicked(world) == []


def test_a_held_enter_activates_once_when_it_is_released():
    world = browsing()
    play(world, down("Return"), *[replace(down("Return"), repeat=True)] * 2)
    assert clicked(world) == []
    play(world, up("Return"))
    assert clicked(world) == ["Next"]


def test_a_held_arrow_goes_on_moving():
    world = browsing()
    play(world, down("Down"), *[replace(down("Down"), repeat=True)] * 2, up("Down"))
    assert world.state.visit.focus.name == "Erase"


@pytest.mark.parametrize("mode", Mode)
def test_orca_is_not_told_which_letter_was_typed(mode):
    world = browsing()
    world.state.visit.mode, world.told = mode, []
    world.post(events.TimePassed())
    play(world, down("q"), up("q"))
    assert [(key.text, key.symbol_name, key.code) for key in world.told[:2]] == [("", "VoidSymbol", 255)] * 2


def test_each_key_is_echoed_once_the_field_shows_it():
    echo = Echo()
    echo.see(field(""))
    echo.note(down("h"))
    echo.note(down("i"))
    assert echo.see(field("h")) == [down("h")]
    assert echo.see(field("hi")) == [down("i")]


@pytest.mark.parametrize("shown", [field("●", "password"), field(""), field("Enter code"), field("h", "multiline")])
def test_no_echo_without_proof(shown):
    echo = Echo()
    echo.see(field("Enter code"))
    echo.note(down("h"))
    assert echo.see(shown) == []


def test_the_echo_ends_when_the_app_moves_on_to_another_field():
    echo = Echo()
    echo.note(down("h"))
    assert echo.see(field("h")) == [down("h")]
    echo.note(down("7"))
    assert echo.see(field("")) == echo.see(field("●")) == []


def test_a_key_that_never_showed_is_not_echoed_later():
    echo = Echo()
    echo.note(down("h"), now=0)
    assert echo.see(field("h"), now=LONGEST_WAIT) == []


@pytest.mark.parametrize("name", ["Return", "Tab", POINTER_BUTTON])
def test_whatever_can_move_the_focus_ends_the_echo(name):
    echo = Echo()
    echo.note(down("h"))
    echo.note(down(name))
    assert echo.see(field("h")) == []


def test_typing_that_a_new_window_cuts_short_presses_nothing_there():
    world = browsing()
    play(world, down("e"), up("e"), down("Return"), up("Return"))
    tap(world, "a")
    world.show(world.app.question(2, "shop"))
    for name in ["b", "space"] * 6:
        world.wait(0.2)
        tap(world, name)
    world.wait(2)
    assert clicked(world) == ["User"]
    assert "not typed" in world.said[-1][1]


def test_keys_that_wait_for_a_field_are_reported_if_browse_mode_ends_first():
    world = browsing(takes_focus=lambda: False)
    play(world, down("e"), up("e"))
    for chord in ("Return", "a", TOGGLE):
        tap(world, chord)
    world.wait(3)
    assert world.deliveries == []
    assert "not typed" in world.said[-1][1]


def test_a_newer_orcas_own_grab_is_left_alone():
    world = browsing(needs_keys=False)
    world.key(down("Insert"))
    world.post(events.HolderChanged(KeyboardHolder.APP))
    world.wait(3)
    assert world.plan.typing and not world.plan.popup


def test_a_fault_in_a_visit_is_spoken_and_frees_the_keys_without_leaking_text(capsys):
    world = browsing()
    world.post(events.Failed(KeyError("words on the screen")))
    assert world.state.visit is None and not world.plan.typing
    assert "because of an error" in world.said[-1][1]
    report_fault(*world.faults)
    printed = capsys.readouterr().err
    assert "KeyError" in printed
    assert "words on the screen" not in printed
