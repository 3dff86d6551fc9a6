"""The contrast of text, as WCAG defines it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...messages import tr
from ...schema.contrast import ratio
from ...schema.elements import Pixels
from ...schema.geometry import Box
from ...schema.nodes import Node
from ...schema.roles import Role, State
from ..results import Outcome, Result, verdict
from ..screen import Screen
from .trust import is_wordy

NEEDED, NEEDED_IF_LARGE = 4.5, 3
MAY_BE_LARGE, LARGE = 22, 30  # line heights of 14 point bold and of 18 point, in the toolkit's pixels
COVERAGE = 0.84  # a thin stroke's strongest pixel may hold no more of the text's colour than this
THICK_COVERAGE = 0.97
LEAST_PLAIN = 0.35  # of a line's pixels that have its ground's colour


class Contrast(NamedTuple):
    """Of one line: as measured, and with smoothing allowed for."""

    measured: float
    at_most: float
    is_plain: bool


def contrast_of(line: Pixels) -> Contrast:
    colours = line.reshape(-1, 3).astype(np.float64)
    ground = np.median(colours, axis=0)
    offsets = colours - ground
    strengths = np.abs(offsets).max(axis=1)
    # A low percentile, since a caret or a border may be in the box. Each channel alone, for subpixel smoothing.
    inked = offsets[strengths > 0.3 * np.percentile(strengths, 98)]
    if not len(inked):
        return Contrast(1, 1, is_plain=False)
    signs = np.sign(inked.sum(axis=0))
    ink = signs * np.percentile(inked * signs, 96, axis=0)
    is_thick = (np.abs(inked - ink).max(axis=1) < 3).mean() > 0.2
    strongest = ground + ink / (THICK_COVERAGE if is_thick else COVERAGE)
    is_plain = bool((strengths < 8).mean() > LEAST_PLAIN)
    return Contrast(ratio(ground + ink, ground), ratio(strongest, ground), is_plain)


def low_contrast(screen: Screen) -> Iterator[Result]:
    pictures = [part.box for node in screen.tree.walk() for part in (node, *node.parts) if part.role == Role.IMAGE]
    for node in screen.stops:
        worded = (node, *node.parts) if not node.children and State.PASSWORD not in node.states else ()
        lines = [line for part in worded for line in part.lines if is_wordy(node, line.text)]
        if not lines or (screen.exposed and _is_disabled(screen, lines[0].box)):
            continue
        worst, line = min(
            ((contrast_of(screen.crop(line.box)), line) for line in lines), key=lambda pair: pair[0].at_most
        )
        height = line.box.height / screen.scale
        needed = NEEDED_IF_LARGE if height >= LARGE else NEEDED
        is_sure = worst.is_plain and worst.at_most < (NEEDED_IF_LARGE if height >= MAY_BE_LARGE else NEEDED)
        is_sure = is_sure and not any(line.box.share_in(picture) > 0.5 for picture in pictures)
        outcome = verdict(worst.measured < needed, is_sure)
        if outcome != Outcome.PASS and not screen.exposed and _may_be_disabled(screen, node):
            outcome = Outcome.INCOMPLETE
        message = tr("Its contrast is about {ratio:.1f} to 1, and needs {needed}.", ratio=worst.measured, needed=needed)
        yield Result("low-contrast", outcome, node, message)


def _is_disabled(screen: Screen, line: Box) -> bool:
    return any(not entry.is_enabled for entry in screen.over(line) if entry.words or not entry.node.children)


def _may_be_disabled(screen: Screen, node: Node) -> bool:
    """Pixels cannot tell a disabled control, or its label, from a faint one."""
    row = (other for other in screen.stops if other.box.level_with(node.box) or other.label == node.id)
    return node.role in (Role.ITEM, Role.CELL, Role.GROUP) or any(
        State.DISABLED in other.states for other in (node, *row)
    )
