"""Knows a labelled item again. Where that is not sure, it gets no label."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from ..schema.copying import replace
from ..schema.labels import Fingerprint, Label, Scheme
from ..schema.nodes import Node
from ..schema.roles import Doubt, Role
from .fingerprints import look_alike, words_fingerprint

PICTURED = {Role.BUTTON, Role.ICON, Role.IMAGE, Role.TAB, Role.HEADER}
WORDED = {Role.TEXT, Role.HEADING, Role.ITEM, Role.LINK, Role.CELL, Role.GROUP, Role.MENUITEM}
FIELDS = {Role.TEXTFIELD, Role.COMBOBOX, Role.PROGRESS}
ROWS = {Role.ITEM, Role.CELL, Role.GROUP}
SCREEN_WORDS = 16

Picture = Callable[[Node], bytes]


class Matcher:
    """Makes and finds fingerprints in one tree."""

    def __init__(self, tree: Node, picture: Picture) -> None:
        """`picture` gives the fingerprint of a node's picture."""
        self._tree, self._stops = tree, tree.leaves()
        pictures = cache(lambda index: picture(self._stops[index]))
        indices = {node.id: index for index, node in enumerate(self._stops)}
        self._picture: Picture = lambda node: pictures(indices[node.id]) if _is_pictured(node) else b""
        self._screen = cache(self._screen_words)

    def fingerprint(self, node: Node) -> Fingerprint:
        scheme = Scheme.WITH_SIGNS
        own = Fingerprint(
            node.role, _words(node, scheme), self._picture(node), self._beside(node, scheme), scheme=scheme
        )
        alike = self._alike(own)
        peers = [other.id for other in alike if self._beside(other, scheme) == own.beside]
        screen = [words for words in self._screen(scheme) if words != own.words][:SCREEN_WORDS]
        return replace(
            own, rank=peers.index(node.id), count=len(peers), is_unique=len(alike) == 1, screen=tuple(screen)
        )

    def find(self, wanted: Fingerprint) -> Node | None:
        alike = self._alike(wanted)
        is_the_one = wanted.is_unique and len(alike) == 1
        if is_the_one and wanted.picture:
            return alike[0]
        # The same words, or an empty field, mean something else on another screen.
        if 2 * len(set(wanted.screen).intersection(self._screen(wanted.scheme))) < len(wanted.screen):
            return None
        if is_the_one and wanted.words:
            return alike[0]
        peers = [node for node in alike if self._beside(node, wanted.scheme) == wanted.beside]
        return peers[wanted.rank] if len(peers) == wanted.count else None

    def labelled(self, labels: Sequence[Label]) -> Node:
        """The tree with its labels. Of two for one item, the earlier counts."""
        found = {node.id: label for label in reversed(labels) if (node := self.find(label.fingerprint))}

        def renamed(node: Node) -> Node:
            node = replace(node, children=tuple(map(renamed, node.children))) if node.children else node
            return _with_label(node, found[node.id]) if node.id in found else node

        return renamed(self._tree) if found else self._tree

    def is_field_content(self, node: Node) -> bool:
        return node.id in self._field_contents

    def _alike(self, wanted: Fingerprint) -> list[Node]:
        kin = [node for node in self._stops if _family(node.role) == _family(wanted.role)]
        kin = [node for node in kin if _words(node, wanted.scheme) == wanted.words]
        return [node for node in kin if look_alike(self._picture(node), wanted.picture)]

    @cached_property
    def _field_contents(self) -> set[int]:
        return {line.id for field in self._stops if field.role in FIELDS for line in field.children}

    @cached_property
    def _worded(self) -> list[Node]:
        return [node for node in self._stops if node.lines and node.role not in FIELDS]

    def _may_be_stored(self, other: Node, scheme: Scheme) -> bool:
        """A code or a short note could be guessed from its hash. The older scheme stored those too."""
        return scheme == Scheme.LETTERS_ONLY or not (self.is_field_content(other) or _has_digits(other))

    def _screen_words(self, scheme: Scheme) -> list[str]:
        """Controls first, since contents change."""
        steady = [node for node in self._worded if node.role not in ROWS and self._may_be_stored(node, scheme)]
        steady.sort(key=lambda node: node.role == Role.TEXT)
        return list(dict.fromkeys(_words(node, scheme) for node in steady))

    def _beside(self, node: Node, scheme: Scheme) -> str:
        box, others = node.box, [other for other in self._worded if other.id != node.id and other.role in WORDED]
        near = [other for other in others if other.box.level_with(box)]
        near = near or [other for other in others if other.box.touches(box.grown(0, box.height))]
        nearest = min(near, key=lambda other: max(other.box.x - box.right, box.x - other.box.right), default=None)
        return _words(nearest, scheme) if nearest and self._may_be_stored(nearest, scheme) else ""


def _with_label(node: Node, label: Label) -> Node:
    """The older scheme cannot tell 1.50 from 150, so its label never hides a number."""
    if label.fingerprint.scheme == Scheme.LETTERS_ONLY and label.fingerprint.words and _has_digits(node):
        return replace(node, name=f"{label.name}, {node.name}", recognised_name=node.name, label=None)
    return replace(node, name=label.name, recognised_name=node.name, label=None, doubts=node.doubts - {Doubt.TEXT})


def _is_pictured(node: Node) -> bool:
    return node.role in PICTURED and not node.lines


def _family(role: Role) -> Role:
    """A flat button can be found as an icon, and a row as text."""
    return Role.BUTTON if role in PICTURED else Role.TEXT if role in WORDED else role


def _printed(node: Node) -> str:
    """Not the name of an icon, which is the model's, and may be otherwise at another scale."""
    return "" if _is_pictured(node) else node.name if node.recognised_name is None else node.recognised_name


def _has_digits(node: Node) -> bool:
    return any(map(str.isdigit, _printed(node)))


def _words(node: Node, scheme: Scheme) -> str:
    return words_fingerprint(_printed(node), scheme) if _printed(node) else ""
