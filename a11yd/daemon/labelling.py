"""Gives an item a name for good."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..labels import store
from ..live.snapshot import Look
from ..messages import tr
from ..schema.errors import A11ydError
from ..schema.labels import Label
from ..schema.nodes import Node
from ..schema.roles import State
from .preferences import Preferences


class Item(NamedTuple):
    look: Look
    node: Node

    def is_relabelled_as(self, other: "Item") -> bool:
        """The same control, with the same pixels, under another name."""
        is_renamed = self.node.id == other.node.id and self.node.name != other.node.name
        return is_renamed and np.array_equal(self.look.picture_of(self.node), other.look.picture_of(other.node))


class Labeller:
    def __init__(self, preferences: Preferences, on_change: Callable[[], None]) -> None:
        self._preferences, self._on_change = preferences, on_change

    async def label(self, item: Item, name: str) -> None:
        """Returns once it is on the disk. With no name, the item's label is removed."""
        try:
            await asyncio.to_thread(_store, item, name and store.clean_name(name))
        except A11ydError as error:
            raise A11ydError(tr("Not saved: {cause}", cause=error)) from None
        self._preferences.read(store.labels_file())
        self._on_change()


def _store(item: Item, name: str) -> None:
    app, matcher, node = item.look.window.app, item.look.matcher, item.look.bare_tree.find(item.node.id)
    if not app or node is None or node not in item.look.bare_tree.leaves() or State.PLAIN in item.look.tree.states:
        raise A11ydError(tr("only a control of one window can be labelled."))
    with store.editing() as stored:
        others = [label for label in stored if label.app != app or matcher.find(label.fingerprint) is not node]
        if not name and len(others) == len(stored):
            raise A11ydError(tr("this has no label."))
        stored[:] = [*others, Label(app, name, matcher.fingerprint(node))] if name else others
