"""Says once what is new in a window, and keeps quiet about what only ticks, blinks or scrolls."""

import re
from enum import Enum, auto
from typing import NamedTuple

from ....messages import tr, tr_count
from ....schema.copying import replace
from ....schema.geometry import Box
from ....schema.keys import POINTER_BUTTON, Key
from ....schema.nodes import Node
from ....schema.roles import Role, State
from ....schema.spatial_index import SpatialIndex
from ....tree.popups import without_popups
from ....tree.speech import descriptions
from ....tree.tracking import text_diff
from ....tree.tracking.caret import takes_text
from ....tree.tracking.node_ids import scroll_between
from ....tree.tracking.screen_change import is_new_screen
from ....tree.tracking.text_diff import frame_of

MOVING_KEYS = {"Up", "Down", "Left", "Right", "Home", "End", "Next", "Prior"}
MOST_MESSAGES = 4
MOST_CHARACTERS = 600
BLINKING = 10  # seconds in which words that come back to their place are not said again, unless the user causes them
COUNTING = 30  # seconds in which a number that changes again is taken for a counter
TIME = re.compile(r"\d:\d\d")


class Cause(Enum):
    """What a change comes of."""

    APP = auto()
    TYPING = auto()
    MOVING = auto()
    COMMAND = auto()


def cause_of(key: Key) -> Cause:
    if key.name.removeprefix("KP_") in MOVING_KEYS or key.name == POINTER_BUTTON:
        return Cause.MOVING
    return Cause.TYPING if key.is_typing or key.name in ("BackSpace", "Delete") else Cause.COMMAND


class Message(NamedTuple):
    """Words to say, and where they are from."""

    words: str
    box: Box


class ChangeFilter:
    """Remembers what has been said of one window."""

    def __init__(self, tree: Node) -> None:
        self.told = tree  # all that the user need not hear of
        self._said: list[tuple[Message, float]] = []
        self._counters: dict[Box, tuple[Node, float]] = {}  # whose numbers change by themselves or with typing
        self._counting_lines: dict[str, float] = {}  # the same in text areas, by their frames

    def ticking(self, old: Node, new: Node) -> set[int]:
        """The nodes that would have changed whatever the user did."""
        stops, counters = SpatialIndex(old.leaves()), self._counter_index()
        return {
            node.id for node in new.leaves() if _there(counters, node) and _has_counted(_there(stops, node), node.name)
        }

    def news(self, tree: Node, cause: Cause, focus: int | None, now: float) -> str:
        """The screen reader itself speaks the state and the contents of the node that has the `focus`."""
        old, self.told = self.told, tree
        self._said = [(message, at) for message, at in self._said if now - at < BLINKING]
        self._counters = {box: (node, at) for box, (node, at) in self._counters.items() if now - at < COUNTING}
        self._counting_lines = {frame: at for frame, at in self._counting_lines.items() if now - at < COUNTING}
        fresh = [node for node in text_diff.new_nodes(old, tree) if node.id != focus]
        if is_new_screen(old, tree):
            messages = [Message(descriptions.new_screen(old, tree), tree.box)]
        elif cause == Cause.MOVING and (len(fresh) > MOST_MESSAGES or scroll_between(old, tree)):
            messages = []
        else:
            is_editing = cause in (Cause.TYPING, Cause.MOVING) and takes_text(tree.find(focus))
            fresh = self._without_ticks(old, fresh, cause, is_editing, now) if fresh else []
            messages = _about(old, tree, fresh, cause) + self._output(old, tree, cause, focus, now)
        unsaid = [message.words for message in messages if cause != Cause.APP or not self._is_blinking(message)]
        self._said += [(message, now) for message in messages]
        return _shortened(unsaid)

    def _is_blinking(self, message: Message) -> bool:
        """It was the last thing said in its place, or it takes turns there with other words."""
        there = [said.words for said, _ in self._said if said.box.iou(message.box) > 0.1]
        return there[-1:] == [message.words] or there.count(message.words) > 1

    def _counter_index(self) -> SpatialIndex[Node]:
        return SpatialIndex(node for node, _ in self._counters.values())

    def _without_ticks(self, old: Node, fresh: list[Node], cause: Cause, is_editing: bool, now: float) -> list[Node]:
        """Without clocks, counters and words that are being typed."""
        stops, counters, kept = SpatialIndex(old.leaves()), self._counter_index(), []
        for node in fresh:
            before = _there(stops, node)
            if _has_counted(before, node.name):
                is_quiet = is_editing or bool(_there(counters, node))
                if is_quiet or cause == Cause.APP:
                    self._counters[node.box] = node, now
                is_quiet = is_quiet or bool(TIME.search(node.name))
            else:
                is_quiet = cause == Cause.TYPING and bool(before) and node.name.startswith(before)
            if not is_quiet:
                kept.append(node)
        return kept

    def _output(self, old: Node, tree: Node, cause: Cause, focus: int | None, now: float) -> list[Message]:
        """The new lines of text areas. What the user types or scrolls to, the screen reader speaks."""
        messages = []
        for area in (node for node in without_popups(tree).leaves() if State.MULTILINE in node.states):
            if cause == Cause.MOVING or (cause == Cause.TYPING and area.id == focus):
                continue
            before = old.find(area.id) or replace(area, lines=(), caret=None)
            # An area that is found larger than before takes in lines that were there all along.
            others = {line.text for node in old.leaves() for line in node.lines} - {line.text for line in before.lines}
            shown = {line.text for line in area.lines}
            replaced = {frame_of(line.text) for line in before.lines if line.text not in shown}
            fresh = text_diff.new_lines(before, area, cause != Cause.APP and area.id == focus)
            lines = [line for line in fresh if line not in others and not self._counts(line, replaced, cause, now)]
            if lines:
                messages.append(Message("\n".join(lines), area.box))
        return messages

    def _counts(self, line: str, replaced: set[str], cause: Cause, now: float) -> bool:
        """Whether a line of a text area is a clock, or a counter that has been said once."""
        if cause != Cause.APP or (frame := frame_of(line)) not in replaced or "0" not in frame:
            return False
        is_known, self._counting_lines[frame] = frame in self._counting_lines, now
        return is_known or bool(TIME.search(line))


def _there(nodes: SpatialIndex[Node], node: Node) -> str:
    """The words in a node's place. Not by id, since two snapshots may part a status line otherwise."""
    room = node.box.grown(node.box.height / 2, -node.box.height / 4)
    return " ".join(other.name for other in nodes.touching(room) if not other.children)


def _has_counted(before: str, after: str) -> bool:
    """Whether only digits differ. The new text may be a part of the old, but never without its sign or its point."""
    frame = re.escape(frame_of(after))
    return "0" in frame and bool(re.search(rf"(?<![-−+.,]){frame}(?![.,]0)", frame_of(before)))


def _about(old: Node, tree: Node, fresh: list[Node], cause: Cause) -> list[Message]:
    texts = [node for node in fresh if node.role in (Role.TEXT, Role.HEADING) or _is_on_a_picture(node)]
    others = [node for node in fresh if node not in texts and cause in (Cause.APP, Cause.COMMAND)]
    messages = [Message(text_diff.new_words(old, node), node.box) for node in texts]
    if len(others) > MOST_MESSAGES:
        summary = descriptions.summary(replace(without_popups(tree), children=tuple(others)))
        return [*messages, Message(summary, tree.box)]
    for node in others:  # by its name and its role alone, it would sound like a move of the focus
        words = node.name if node.role in (Role.ITEM, Role.CELL) else descriptions.described(node)
        messages.append(Message(tr("New: {item}", item=words), node.box))
    return messages


def _is_on_a_picture(node: Node) -> bool:
    return any(part.role == Role.IMAGE and part.box == node.box for part in node.parts)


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
