"""The Cache interface, with which a client gets the whole tree in one call."""

from typing import Any

from . import constants, vocabulary
from .interfaces import accessible
from .objects import Published

PATH = "/org/a11y/atspi/cache"
ITEM = "((so)(so)(so)iiassusau)"


def item(own: Published) -> tuple[Any, ...]:
    node = own.node
    return (
        own.reference, own.objects.root.reference, accessible.parent(own), own.index, len(node.children),
        accessible.interfaces(own), node.spoken_name, vocabulary.role_of(node)[0], vocabulary.description_of(node),
        constants.state_words(own.states),
    )  # fmt: skip
