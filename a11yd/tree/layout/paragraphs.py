"""Joins wrapped lines into paragraphs."""

from itertools import pairwise

from ...schema.copying import replace
from ...schema.geometry import Box
from ...schema.nodes import Node
from ...schema.roles import Role
from .chains import chains, without

LEAST_WORDS = 4  # a shorter line was not wrapped
IDEOGRAPHS = "\u3000"  # scripts from here on have no spaces, and each character counts as a word


def paragraphed(nodes: list[Node]) -> list[Node]:
    labels = {node.label for node in nodes}
    lines = [node for node in nodes if node.role == Role.TEXT and node.id not in labels]
    paragraphs: list[Node] = []
    for block in chains(lines, _in_one_block):
        block.sort(key=lambda line: line.box.y)
        width = max(line.box.width for line in block)
        runs = [[block[0]]]
        for above, below in pairwise(block):
            if _was_wrapped(above, below, width):
                runs[-1].append(below)
            else:
                runs.append([below])
        paragraphs += map(joined, runs)
    return without(nodes, lines) + paragraphs


def _in_one_block(above: Node, below: Node) -> bool:
    a, b = above.box, below.box
    aligned = min(abs(a.x - b.x), abs(a.centre[0] - b.centre[0])) < a.height / 2
    return aligned and abs(a.height - b.height) < a.height / 4 and -a.height / 3 < b.y - a.bottom < a.height / 2


def _was_wrapped(above: Node, below: Node, width: int) -> bool:
    """The next word would not have fitted, or the sentence plainly goes on."""
    words = len(above.name.split()) + sum(character >= IDEOGRAPHS for character in above.name)
    first = below.name.split()[0]
    if words < LEAST_WORDS or above.name.endswith(":") or first.endswith(":") or first in ("•", "-", "*"):
        return False
    needed = below.box.width * (len(first) + 2) / len(below.name)
    return above.box.width + needed > width or (first[0].islower() and above.name[-1] not in ".!?")


def joined(run: list[Node]) -> Node:
    if len(run) == 1:
        return run[0]
    return with_words_of(replace(run[0], box=Box.around(line.box for line in run)), run)


def with_words_of(node: Node, texts: list[Node]) -> Node:
    """A node that is named by some texts, and has their lines and their doubts."""
    lines = tuple(line for text in texts for line in text.lines)
    doubts = node.doubts.union(*(text.doubts for text in texts))
    return replace(node, name=" ".join(text.name for text in texts), lines=lines, doubts=doubts)
