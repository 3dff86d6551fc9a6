"""Keys as a user presses them."""

from dataclasses import replace

from a11yd.schema.keys import Key

from .apps import App
from .world import World

TOGGLE, PAUSE = "Super+Alt+b", "Super+Alt+z"


def down(chord, text=None):
    *modifiers, name = chord.split("+")
    text = {"space": " "}.get(name, name if len(name) == 1 else "") if text is None else text
    return Key(True, name, frozenset(modifiers), text, symbol_name=name, code=sum(map(ord, name)))


def up(chord):
    return replace(down(chord), pressed=False)


def tap(world, chord, text=None, seconds=0.03):
    press = world.key(down(chord, text))
    world.wait(seconds)
    world.key(up(chord))
    return press


def browsing(**options):
    """A world in which a form has been spoken, with the cursor on its first button."""
    world = World(**options)
    world.show(App.form(1, "shop"))
    world.wait(5)
    tap(world, TOGGLE)
    world.wait(1)
    return world
