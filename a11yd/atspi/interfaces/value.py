"""A slider's range cannot be seen, so its number is the handle's place, and its text is what is printed."""

import math

from ...schema.actions import Request, Verb
from ...schema.roles import Role
from ..objects import Published
from .shape import Interface


def set_position(own: Published, position: float) -> None:
    if math.isfinite(position) and own.node.role == Role.SLIDER:
        own.request(Request(Verb.SET_POSITION, own.node.id, position))


INTERFACE = Interface(
    methods={},
    properties={
        "MinimumValue": ("d", lambda own: 0.0),
        "MaximumValue": ("d", lambda own: 100.0),
        "MinimumIncrement": ("d", lambda own: 1.0),
        "CurrentValue": ("d", lambda own: float(own.node.position)),
        "Text": ("s", lambda own: own.node.value),
    },
    setters={"CurrentValue": set_position},
)
