"""A window as lines of text and their words, for when its controls were not recognised."""

import re

from ...schema.copying import replace
from ...schema.geometry import Box
from ...schema.nodes import Line, Node
from ...schema.roles import Doubt, Role, State
from ..popups import popups, without_popups
from ..reading_order import rows

PLAIN = frozenset({State.PLAIN})


def plain_lines(root: Node) -> Node:
    lines = map(_row, _rows(without_popups(root)))
    return replace(root, states=root.states | PLAIN, children=(*lines, *map(plain_lines, popups(root))))


def text_of(scope: Node) -> str:
    return "\n".join(" ".join(line.name for line in row) for row in _rows(scope))


def _rows(scope: Node) -> list[list[Node]]:
    worded = [part for node in scope.walk() if node.role != Role.WORD for part in (node, *node.parts)]
    worded = [node for node in worded if not (node.children and node.role == Role.TEXTFIELD)]
    lines = {line.box: (line, node) for node in worded for line in node.lines if line.text.strip()}
    return rows(
        [
            Node(Role.TEXT, line.box, line.text, lines=(line,), doubts=own.doubts - {Doubt.STATE, Doubt.VALUE})
            for line, own in lines.values()
        ]
    )


def _row(lines: list[Node]) -> Node:
    words = [word for line in lines for word in _words(line.lines[0])]
    return Node(
        Role.TEXT,
        Box.around(line.box for line in lines),
        " ".join(line.name for line in lines),
        lines=tuple(line.lines[0] for line in lines),
        grip=words[0].box,
        doubts=frozenset[Doubt]().union(*(line.doubts for line in lines)),
        children=tuple(words) if len(words) > 1 else (),
    )


def _words(line: Line) -> list[Node]:
    points, box, words = line.points, line.box, []
    half = box.width / len(points) / 2
    for word in re.finditer(r"\S+", line.text):
        ends = points[word.start()], points[word.end() - 1]
        own = Box.between(min(ends) - half, box.y, max(ends) + half, box.bottom).overlap(box)
        words.append(Node(Role.WORD, own, word[0], lines=(Line(word[0], own),)))
    return words
