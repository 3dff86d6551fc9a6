"""Knows a labelled item again. Where that is not sure, it gets no label."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache, cached_property

import numpy as np

from ..schema.copying import replace
from ..schema.labels import Label, Mark
from ..schema.nodes import Node
from .news import plain

PICTURED = {"button", "icon", "image", "tab", "header"}
WORDED = {"text", "heading", "item", "link", "cell", "group", "menuitem"}
LIKENESS = 0.9  # the correlation of two pictures' ink
TINTED, OTHER_TINT = 30, 0.7  # the strength of a tint, of 127, and the cosine under which two differ
SCREEN_WORDS = 16

Picture = Callable[[Node], bytes]


class Marker:
    def __init__(self, tree: Node, picture: Picture) -> None:
        self._tree = tree
        self._stops = tree.leaves()
        pictures = cache(lambda index: picture(self._stops[index]))
        self._indices = {node.id: index for index, node in enumerate(self._stops)}
        self._picture: Picture = lambda node: pictures(self._indices[node.id]) if _is_pictured(node) else b""

    def mark(self, node: Node) -> Mark:
        mark = Mark(node.role, _words(node), self._picture(node), self._beside(node))
        alike = self._alike(mark)
        peers = [other.id for other in alike if self._beside(other) == mark.beside]
        screen = [word for word in self._screen if word != mark.words][:SCREEN_WORDS]
        return replace(
            mark, rank=peers.index(node.id), count=len(peers), is_unique=len(alike) == 1, screen=tuple(screen)
        )

    def find(self, mark: Mark) -> Node | None:
        alike = self._alike(mark)
        is_the_one = mark.is_unique and len(alike) == 1
        if is_the_one and mark.picture:
            return alike[0]
        # The same words, or an empty field, mean something else on another screen.
        if 2 * len(set(mark.screen).intersection(self._screen)) < len(mark.screen):
            return None
        if is_the_one and mark.words:
            return alike[0]
        peers = [node for node in alike if self._beside(node) == mark.beside]
        return peers[mark.rank] if len(peers) == mark.count else None

    def labelled(self, labels: Sequence[Label]) -> Node:
        """The tree with its labels. Of two for one item, the earlier counts."""
        names = {node.id: label.name for label in reversed(labels) if (node := self.find(label.mark))}

        def renamed(node: Node) -> Node:
            node = replace(node, children=tuple(map(renamed, node.children))) if node.children else node
            if node.id not in names:
                return node
            return replace(
                node, name=names[node.id], recognised_name=node.name, label=None, doubts=node.doubts - {"text"}
            )

        return renamed(self._tree) if names else self._tree

    def _alike(self, mark: Mark) -> list[Node]:
        kin = [node for node in self._stops if _family(node.role) == _family(mark.role) and _words(node) == mark.words]
        return [node for node in kin if look_alike(self._picture(node), mark.picture)]

    @cached_property
    def _worded(self) -> list[Node]:
        return [node for node in self._stops if node.lines and node.role not in ("textfield", "combobox", "progress")]

    @cached_property
    def _screen(self) -> list[str]:
        """Controls first, since contents change."""
        steady = [node for node in self._worded if node.role not in ("item", "cell", "group")]
        return list(dict.fromkeys(map(_words, sorted(steady, key=lambda node: node.role == "text"))))

    def _beside(self, node: Node) -> str:
        box, others = node.box, [other for other in self._worded if other.id != node.id and other.role in WORDED]
        near = [other for other in others if other.box.level_with(box)]
        near = near or [other for other in others if other.box.touches(box.grown(0, box.height))]
        nearest = min(near, key=lambda other: max(other.box.x - box.right, box.x - other.box.right), default=None)
        return _words(nearest) if nearest else ""


def look_alike(first: bytes, second: bytes) -> bool:
    if first == second or not (first and second):
        return first == second
    a, b = (np.frombuffer(picture, np.int8).astype(np.float32) for picture in (first, second))
    strengths = np.hypot(*a[-2:]), np.hypot(*b[-2:])
    if min(strengths) > TINTED and a[-2:] @ b[-2:] < OTHER_TINT * strengths[0] * strengths[1]:
        return False
    a, b = a[:-2] - a[:-2].mean(), b[:-2] - b[:-2].mean()
    return bool(a @ b > LIKENESS * np.sqrt((a @ a) * (b @ b)))


def _is_pictured(node: Node) -> bool:
    return node.role in PICTURED and not node.lines


def _family(role: str) -> str:
    """A flat button can be found as an icon, and a row as text."""
    return "button" if role in PICTURED else "text" if role in WORDED else role


def _words(node: Node) -> str:
    """Not the name of an icon, which is the model's, and may be otherwise at another scale."""
    name = node.name if node.recognised_name is None else node.recognised_name
    return hashlib.blake2b(plain(name).encode(), digest_size=4).hexdigest() if name and not _is_pictured(node) else ""
