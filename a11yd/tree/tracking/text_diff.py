"""Finds the words that are new on a screen. Those that have only moved are not."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from functools import lru_cache

from ...schema.nodes import Node
from ...schema.roles import Doubt, Role
from ...schema.sequences import alike_at_start
from .node_ids import without_popups

NUMBERS = re.compile(r"[-+]?\d[\d.,]*")
SHORTEST_MISREAD = 8
CARET_AT_END = re.compile(r"\s[Il]$|\s?\|$")
TIME = re.compile(r"\d:\d\d")


def new_nodes(old: Node, new: Node) -> list[Node]:
    """Stops with words that the old tree has nowhere. The lines of text areas are left to `new_lines`."""
    known = _all_lines(old)
    in_areas = {child.id for node in new.walk() if node.role == Role.TEXTFIELD for child in node.children}
    before = {node.id: node for node in old.walk()}

    def is_new(node: Node) -> bool:
        if (was := before.get(node.id)) and (
            node.role in (Role.TEXTFIELD, Role.COMBOBOX) or reads_alike(was.name, node.name)
        ):
            return False
        return any(plain(line.text) not in known for line in node.lines) and _is_legible(node)

    return [node for node in without_popups(new).leaves() if node.id not in in_areas and is_new(node)]


def new_words(old: Node, node: Node) -> str:
    """Of a paragraph that has grown, only its new lines."""
    if len(node.lines) < 2:
        return node.name
    known = _all_lines(old)
    fresh = [line.text for line in node.lines if plain(line.text) not in known]
    is_appended = len(fresh) < len(node.lines) and plain(node.lines[0].text) in known
    return " ".join(fresh) if is_appended else node.name


def new_lines(old: Node, new: Node, was_typed_in: bool) -> list[str]:
    """Of one text area. The same output twice is new twice, so the lines are compared in order."""
    before, after = ([line.text.strip() for line in area.lines if line.text.strip()] for area in (old, new))
    typed = old.value[: old.caret].rpartition("\n")[2].strip() if was_typed_in and old.caret else ""
    kept = _still_shown(before, after)
    fresh = after[kept:]
    if kept:
        # The last old line may have grown, by the user's typing or the program's.
        grown = after[kept - 1][len(before[-1]) :].strip()
        return ([grown] if grown and not was_typed_in and not grown.isdigit() else []) + fresh
    matcher = SequenceMatcher(None, list(map(plain, before)), list(map(plain, after)), autojunk=False)
    lines = []
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind != "equal":
            lines += _unlike(after[first:last], before[start:end])
    return [line for line in lines if not (typed and line.startswith(typed))]


def _unlike(lines: list[str], gone: list[str]) -> list[str]:
    """The lines that are no part of one that has gone, nor one of those with other numbers or a misread letter."""
    whole, frames, lookalikes = "\n".join(gone), set(map(_without_numbers, gone)), defaultdict(list)
    for old in gone:
        for key in _less_a_letter(old):
            lookalikes[key].append(old)
    return [
        line
        for line in lines
        if line not in whole
        and _without_numbers(line) not in frames
        and not any(reads_alike(line, old) for key in _less_a_letter(line) for old in lookalikes.get(key, ()))
    ]


def _less_a_letter(line: str) -> set[str]:
    """Two lines that read alike share one of these, so that not every pair need be compared."""
    text = plain(CARET_AT_END.sub("", line))
    return {text, *(text[:index] + text[index + 1 :] for index, sign in enumerate(text) if not sign.isdigit())}


def _all_lines(root: Node) -> set[str]:
    return {plain(line.text) for node in root.walk() for line in node.lines}


def _still_shown(before: list[str], after: list[str]) -> int:
    """How many of the last old lines are now the first, as when output is added and scrolls."""
    old, new = list(map(plain, before)), list(map(plain, after))
    for count in range(min(len(old), len(new)), 0, -1):
        if old[-count:-1] == new[: count - 1] and new[count - 1].startswith(old[-1]) and old[-1]:
            return count
    return 0


def reads_alike(a: str, b: str) -> bool:
    """The same, but for one letter that a second reading may have got otherwise."""
    a, b = (plain(CARET_AT_END.sub("", text)) for text in (a, b))
    start = alike_at_start(a, b)
    end = alike_at_start(a[start:][::-1], b[start:][::-1])
    rests = a[start : len(a) - end], b[start : len(b) - end]
    return a == b or (len(a) >= SHORTEST_MISREAD and all(len(rest) <= 1 and not rest.isdigit() for rest in rests))


def frame_of(text: str) -> str:
    """What stays of a text while its numbers count."""
    return "".join(filter(str.isalpha, text))


def _without_numbers(text: str) -> str:
    return NUMBERS.sub("0", text).replace(" ", "")


@lru_cache(4096)
def plain(text: str) -> str:
    """Without what a second reading of the same line most often differs in."""
    return "".join(filter(str.isalnum, text.casefold())).replace("i", "l") or text.strip()


def _is_legible(node: Node) -> bool:
    return Doubt.TEXT not in node.doubts and any(map(str.isalnum, node.name))
