"""Says once what is new in a window, and keeps quiet about what only ticks, blinks or scrolls. No I/O."""

from enum import Enum, auto

from ..messages import tr_count
from ..schema.copying import replace
from ..schema.geometry import Box
from ..schema.keys import POINTER_BUTTON, Key
from ..schema.nodes import Node
from ..schema.roles import Role, State
from ..schema.spatial_index import SpatialIndex
from ..tree.speech import descriptions
from ..tree.tracking import text_diff
from ..tree.tracking.caret import takes_text
from ..tree.tracking.node_ids import scroll_between, without_popups
from ..tree.tracking.screen_change import is_new_screen

MOVING_KEYS = {"Up", "Down", "Left", "Right", "Home", "End", "Next", "Prior"}
MOST_MESSAGES = 4
MOST_CHARACTERS = 600
REPEAT = 10  # seconds in which the same words are not said again, unless the user causes them
COUNTING = 30  # seconds in which a number that changes again is taken for a counter


class Cause(Enum):
    APP = auto()
    TYPING = auto()
    MOVING = auto()
    COMMAND = auto()


def cause_of(key: Key) -> Cause:
    if key.name.removeprefix("KP_") in MOVING_KEYS or key.name == POINTER_BUTTON:
        return Cause.MOVING
    is_typing = (key.text and key.modifiers <= {"Shift"}) or key.name in ("BackSpace", "Delete")
    return Cause.TYPING if is_typing else Cause.COMMAND


class Announcer:
    def __init__(self, tree: Node) -> None:
        self.told = tree  # all that the user need not hear of
        self._said: dict[str, float] = {}
        self._counters: dict[
            Box, tuple[Node, float]
        ] = {}  # whose numbers change by themselves or with typing, and when

    def ticking(self, old: Node, new: Node) -> set[int]:
        """The nodes that would have changed whatever the user did."""
        stops, counters = SpatialIndex(old.leaves()), SpatialIndex(node for node, _ in self._counters.values())
        return {
            node.id for node in new.leaves() if _there(counters, node) and _has_counted(_there(stops, node), node.name)
        }

    def news(self, tree: Node, cause: Cause, focus: int | None, now: float) -> str:
        """The screen reader itself speaks the node that has the `focus`."""
        old, self.told = self.told, tree
        self._said = {words: at for words, at in self._said.items() if now - at < REPEAT}
        fresh = [node for node in text_diff.new_nodes(old, tree) if node.id != focus]
        if is_new_screen(old, tree):
            messages = [descriptions.new_screen(old, tree)]
        elif cause == Cause.MOVING and (len(fresh) > MOST_MESSAGES or scroll_between(old, tree)):
            messages = []
        else:
            is_editing = cause in (Cause.TYPING, Cause.MOVING) and takes_text(tree.find(focus))
            fresh = self._without_ticks(old, fresh, cause, is_editing, now) if fresh else []
            messages = _about(old, tree, fresh, cause) + _output(old, tree, cause, focus)
        recent = list(self._said) if cause == Cause.APP else []
        unsaid = [words for words in messages if not any(text_diff.reads_alike(words, said) for said in recent)]
        self._said |= dict.fromkeys(messages, now)
        return _shortened(unsaid)

    def _without_ticks(self, old: Node, fresh: list[Node], cause: Cause, is_editing: bool, now: float) -> list[Node]:
        """Without clocks, counters, words that are being typed, and words that were only read otherwise before."""
        self._counters = {box: (node, at) for box, (node, at) in self._counters.items() if now - at < COUNTING}
        stops, counters, kept = (
            SpatialIndex(old.leaves()),
            SpatialIndex(node for node, _ in self._counters.values()),
            [],
        )
        for node in fresh:
            before = _there(stops, node)
            if _has_counted(before, node.name):
                is_quiet = is_editing or bool(_there(counters, node))
                if is_quiet or cause == Cause.APP:
                    self._counters[node.box] = node, now
                is_quiet = is_quiet or bool(text_diff.TIME.search(node.name))
            else:
                is_typed = cause == Cause.TYPING and bool(before) and node.name.startswith(before)
                is_quiet = is_typed or text_diff.reads_alike(before, node.name)
            kept += [] if is_quiet else [node]
        return kept


def _there(nodes: SpatialIndex[Node], node: Node) -> str:
    """The words in a node's place. Not by id, since two looks may part a status line otherwise."""
    room = node.box.grown(node.box.height / 2, -node.box.height / 4)
    return " ".join(other.name for other in nodes.touching(room) if not other.children)


def _has_counted(before: str, after: str) -> bool:
    return all(map(text_diff.NUMBERS.search, (before, after))) and text_diff.frame_of(after) in text_diff.frame_of(
        before
    )


def _about(old: Node, tree: Node, fresh: list[Node], cause: Cause) -> list[str]:
    texts = [node for node in fresh if node.role in (Role.TEXT, Role.HEADING) or _is_on_a_picture(node)]
    others = [node for node in fresh if node not in texts and cause in (Cause.APP, Cause.COMMAND)]
    messages = [text_diff.new_words(old, node) for node in texts]
    if len(others) > MOST_MESSAGES:
        return [*messages, descriptions.summary(replace(without_popups(tree), children=tuple(others)))]
    return messages + [
        node.name if node.role in (Role.ITEM, Role.CELL) else descriptions.described(node) for node in others
    ]


def _is_on_a_picture(node: Node) -> bool:
    return any(part.role == Role.IMAGE and part.box == node.box for part in node.parts)


def _output(old: Node, tree: Node, cause: Cause, focus: int | None) -> list[str]:
    """What the user types or scrolls to, the screen reader speaks."""
    lines = []
    for area in (node for node in without_popups(tree).leaves() if State.MULTILINE in node.states):
        is_the_users = cause == Cause.MOVING or (cause == Cause.TYPING and area.id == focus)
        if not is_the_users:
            before = old.find(area.id) or replace(area, lines=(), caret=None)
            # An area that is found larger than before takes in lines that were there all along.
            others = {line.text for node in old.leaves() for line in node.lines} - {line.text for line in before.lines}
            fresh = text_diff.new_lines(before, area, cause != Cause.APP and area.id == focus)
            lines += [line for line in fresh if line not in others]
    return ["\n".join(lines)] if lines else []


def _shortened(messages: list[str]) -> str:
    lines = [line for message in messages for line in message.split("\n")]
    count = length = 0
    while count < len(lines) and length < MOST_CHARACTERS:
        count, length = count + 1, length + len(lines[count])
    rest = (
        [tr_count("And {count} more line.", "And {count} more lines.", len(lines) - count)]
        if count < len(lines)
        else []
    )
    spoken = lines[:count] + rest
    return " ".join(line + "." * (line[-1].isalnum() and line is not spoken[-1]) for line in spoken)
