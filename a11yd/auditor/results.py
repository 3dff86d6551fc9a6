"""What a rule says of one thing, and how that thing is named and known again."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from ..messages import tr
from ..schema.atspi_names import AtspiRole
from ..schema.geometry import Box
from ..schema.nodes import Node
from ..schema.roles import Role
from ..tree.speech.descriptions import role_words
from .catalogue import RULES
from .loose_text import loose
from .screen import Entry, Screen

THIRDS = (
    (tr("top left"), tr("top centre"), tr("top right")),
    (tr("middle left"), tr("centre"), tr("middle right")),
    (tr("bottom left"), tr("bottom centre"), tr("bottom right")),
)
LONGEST_WORDS = 80


class Outcome(Enum):
    """The list of a report that a result goes into."""

    VIOLATION = "violations"
    INCOMPLETE = "incomplete"
    PASS = "passes"


def verdict(is_wrong: object, is_sure: object = True) -> Outcome:
    return Outcome.PASS if not is_wrong else Outcome.VIOLATION if is_sure else Outcome.INCOMPLETE


@dataclass(frozen=True)
class Result:
    """A rule's verdict on one thing."""

    rule: str
    outcome: Outcome
    subject: Node | Entry
    message: str = ""
    suggested_name: str = ""


@dataclass(frozen=True)
class Finding:
    """A result, with the words that name it and place it."""

    rule: str
    outcome: Outcome
    source: str
    target: str  # its role and name
    place: str  # in words
    box: Box
    message: str
    suggested_name: str
    fingerprint: str

    @property
    def impact(self) -> str:
        return RULES[self.rule].impact


def findings_of(results: Iterable[Result], screen: Screen) -> list[Finding]:
    findings, seen = [], Counter[tuple[object, ...]]()
    for result in results:
        subject, outcome = result.subject, result.outcome
        role, name = _role_and_name(subject)
        key = result.rule, outcome == Outcome.PASS, screen.app, role, loose(name), _path(subject)
        seen[key] += 1
        if outcome == Outcome.VIOLATION and any(map(subject.box.touches, screen.moving)):
            outcome = Outcome.INCOMPLETE
        fingerprint = hashlib.sha256(repr((key, seen[key])).encode()).hexdigest()[:20]
        place = _place(subject.box, screen) if outcome != Outcome.PASS else ""
        findings.append(Finding(result.rule, outcome, screen.source, named(subject), place, subject.box, result.message,
                                result.suggested_name, fingerprint))  # fmt: skip
    return findings


def named(subject: Node | Entry) -> str:
    role, name = _role_and_name(subject)
    return f'{role} "{name[:LONGEST_WORDS]}"' if name else tr("{role} with no name", role=role)


def _role_and_name(subject: Node | Entry) -> tuple[str, str]:
    if isinstance(subject, Entry):
        return subject.role, subject.node.name
    return role_words(subject.role), (subject.name or subject.value.partition("\n")[0]) * (subject.role != Role.WINDOW)


def _path(subject: Node | Entry) -> tuple[str, ...]:
    """No places, and no main window's title, which often names a document."""
    ancestors = subject.ancestors if isinstance(subject, Entry) else ()
    return tuple(ancestor.name for ancestor in ancestors if ancestor.name and ancestor.role != AtspiRole.FRAME)


def _place(box: Box, screen: Screen) -> str:
    (x, y), whole = box.centre, screen.box
    row, column = (
        min(2, max(0, 3 * at // size)) for at, size in ((y - whole.y, whole.height), (x - whole.x, whole.width))
    )
    others = [
        node
        for node in screen.stops
        if node.lines and any(map(str.isalnum, node.name)) and not node.box.shared_with(box) > 0.3
    ]
    nearest = min(others, key=lambda node: (not node.box.level_with(box), _distance(node.box, box)), default=None)
    if nearest is None:
        return THIRDS[row][column]
    area, words = THIRDS[row][column], nearest.name[:LONGEST_WORDS]
    if nearest.box.level_with(box):
        return (
            tr('{area}, right of "{words}"', area=area, words=words)
            if nearest.box.x < box.x
            else tr('{area}, left of "{words}"', area=area, words=words)
        )
    return (
        tr('{area}, below "{words}"', area=area, words=words)
        if nearest.box.y < box.y
        else tr('{area}, above "{words}"', area=area, words=words)
    )


def _distance(a: Box, b: Box) -> int:
    return max(0, a.x - b.right, b.x - a.right) + max(0, a.y - b.bottom, b.y - a.bottom)
