"""Says once what is new in a window, and keeps quiet about what only ticks, blinks or scrolls. No I/O."""

from enum import Enum, auto

from ..schema.copying import replace
from ..schema.keys import POINTER_BUTTON, Key
from ..schema.nodes import Node
from ..tree import news, speech
from ..tree.identity import scroll_between, without_popups
from ..tree.similarity import is_new_screen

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
        self._counters: dict[int, float] = {}  # nodes whose numbers change by themselves, and when they last did

    def ticking(self, old: Node, new: Node) -> set[int]:
        """The nodes that would have changed whatever the user did."""
        return {node.id for node in new.leaves() if node.id in self._counters and _has_counted(old.find(node.id), node)}

    def news(self, tree: Node, cause: Cause, focus: int | None, now: float) -> str:
        """The screen reader itself speaks the node that has the `focus`."""
        old, self.told = self.told, tree
        self._said = {words: at for words, at in self._said.items() if now - at < REPEAT}
        self._counters = {node: at for node, at in self._counters.items() if now - at < COUNTING}
        fresh = [node for node in news.new_nodes(old, tree) if node.id != focus]
        if is_new_screen(old, tree):
            messages = [speech.new_screen(old, tree)]
        elif cause == Cause.MOVING and (scroll_between(old, tree) or len(fresh) > MOST_MESSAGES):
            messages = []
        else:
            is_typing = cause in (Cause.TYPING, Cause.MOVING) and bool(
                (node := tree.find(focus)) and node.caret is not None
            )
            fresh = [node for node in fresh if not self._is_a_tick(old.find(node.id), node, cause, is_typing, now)]
            messages = _about(old, tree, fresh, cause) + _output(old, tree, cause, focus)
        unsaid = [words for words in messages if cause != Cause.APP or words not in self._said]
        self._said |= dict.fromkeys(messages, now)
        return _shortened(unsaid)

    def _is_a_tick(self, before: Node | None, node: Node, cause: Cause, is_typing: bool, now: float) -> bool:
        if not _has_counted(before, node):
            return False
        is_clock, is_counter = bool(news.TIME.search(node.name)), node.id in self._counters
        if cause == Cause.APP or is_counter:
            self._counters[node.id] = now
        return is_clock or is_counter or is_typing


def _has_counted(before: Node | None, node: Node) -> bool:
    return before is not None and news.differ_in_numbers(before.name, node.name)


def _about(old: Node, tree: Node, fresh: list[Node], cause: Cause) -> list[str]:
    texts = [node for node in fresh if node.role in ("text", "heading") or _is_on_a_picture(node)]
    others = [node for node in fresh if node not in texts and cause in (Cause.APP, Cause.COMMAND)]
    messages = [news.new_words(old, node) for node in texts]
    if len(others) > MOST_MESSAGES:
        return [*messages, speech.summary(replace(without_popups(tree), children=tuple(others)))]
    return messages + [node.name if node.role in ("item", "cell") else speech.described(node) for node in others]


def _is_on_a_picture(node: Node) -> bool:
    return any(part.role == "image" and part.box == node.box for part in node.parts)


def _output(old: Node, tree: Node, cause: Cause, focus: int | None) -> list[str]:
    """What the user types or scrolls to, the screen reader speaks."""
    lines = []
    for area in (node for node in without_popups(tree).leaves() if "multiline" in node.states):
        is_the_users = cause == Cause.MOVING or (cause == Cause.TYPING and area.id == focus)
        if not is_the_users:
            before = old.find(area.id) or replace(area, lines=(), caret=None)
            lines += news.new_lines(before, area, cause != Cause.APP and area.id == focus)
    return ["\n".join(lines)] if lines else []


def _shortened(messages: list[str]) -> str:
    lines = [line for message in messages for line in message.split("\n")]
    count = length = 0
    while count < len(lines) and length < MOST_CHARACTERS:
        count, length = count + 1, length + len(lines[count])
    rest = [f"And {speech.counted(len(lines) - count, 'more line')}."] if count < len(lines) else []
    spoken = lines[:count] + rest
    return " ".join(line + "." * (line[-1].isalnum() and line is not spoken[-1]) for line in spoken)
