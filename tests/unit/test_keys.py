import asyncio
from dataclasses import replace

import pytest

from a11yd.daemon.bindings import Bindings, Mode
from a11yd.daemon.echo import Echo
from a11yd.daemon.keys import KeyRouter
from a11yd.schema.geometry import Box
from a11yd.schema.keys import POINTER_BUTTON, Key
from a11yd.schema.nodes import Node
from a11yd.settings import Settings


class Fake:
    """The keyboard, the screen reader, the voice, the settings and the visit, all in one."""

    bindings = Bindings(Settings())
    is_speaking = app_hands_on_keys = app_has_keyboard = False

    def __init__(self, mode, needs_keys=True):
        self.key_mode, self.needs_keys, self.echo = mode, needs_keys, Echo()
        self.commands, self.offered = [], []
        self.hush, self.typed, self.plan = lambda: None, self.echo.note, lambda plan: None
        self.router = KeyRouter(self, self, self, self, self.commands.append)
        self.router.aim(self)

    async def offer(self, key, if_slow=False):
        self.offered.append(key)
        return key.name == "Insert"

    def tell(self, key):
        self.offered.append(key)

    async def caught_up(self):
        pass

    def judge(self, *keys):
        return [asyncio.run(self.router.judge(key)) for key in keys]


def down(name):
    text = name if len(name) == 1 else ""
    return Key(True, name, text=text, held_back=True, symbol_name=name, code=sum(map(ord, name)))


def up(name):
    return replace(down(name), pressed=False)


def field(value, *states):
    return Node("textfield", Box(0, 0, 9, 9), value=value, states=frozenset(states))


@pytest.mark.parametrize("modifier", ["Insert", "Caps_Lock"])
@pytest.mark.parametrize("orca_needs_keys", [True, False])
def test_no_key_is_a_browse_key_while_an_orca_modifier_is_held(modifier, orca_needs_keys):
    fake = Fake(Mode.BROWSING, orca_needs_keys)
    assert fake.judge(down(modifier), down("Return"), up("Return"), up(modifier))[1]
    assert fake.commands == []


def test_a_held_enter_activates_once_when_it_is_released():
    fake = Fake(Mode.BROWSING)
    fake.judge(down("Return"), down("Return"), down("Return"))
    assert fake.commands == []
    fake.judge(up("Return"))
    assert fake.commands == ["activate"]


@pytest.mark.parametrize("mode", Mode)
def test_orca_is_not_told_which_letter_was_typed(mode):
    fake = Fake(mode)
    fake.judge(down("q"), up("q"))
    assert [(key.text, key.symbol_name, key.code) for key in fake.offered] == [("", "VoidSymbol", 255)] * 2


def test_echo_starts_once_the_field_shows_what_was_typed():
    echo = Echo()
    echo.see(field(""))
    echo.note(down("h"))
    echo.note(down("i"))
    assert not echo.is_safe
    assert echo.see(field("h")) == [down("h"), down("i")]
    assert echo.is_safe


@pytest.mark.parametrize("shown", [field("●", "password"), field(""), field("Enter code"), field("h", "multiline")])
def test_no_echo_without_proof(shown):
    echo = Echo()
    echo.see(field("Enter code"))
    echo.note(down("h"))
    assert echo.see(shown) == []
    assert not echo.is_safe


def test_the_echo_ends_when_the_app_moves_on_to_another_field():
    echo = Echo()
    echo.note(down("h"))
    echo.see(field("h"))
    assert echo.is_safe
    echo.see(field(""))
    assert not echo.is_safe


def test_a_pause_ends_the_echo(monkeypatch):
    echo = Echo()
    echo.note(down("h"))
    echo.see(field("h"))
    monkeypatch.setattr("a11yd.daemon.echo.LONGEST_PAUSE", 0)
    assert not echo.is_safe


@pytest.mark.parametrize("name", ["Return", "Tab", POINTER_BUTTON])
def test_whatever_can_move_the_focus_ends_the_echo(name):
    fake = Fake(Mode.EDITING_TEXT)
    fake.judge(down("h"))
    assert fake.echo.see(field("h")) == [down("h")]
    fake.judge(down(name))
    assert not fake.echo.is_safe
