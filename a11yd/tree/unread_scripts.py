"""Which scripts a window has that cannot be read."""

from collections import Counter

from ..schema.nodes import Node

LEAST_LENGTH = 4  # line heights


def unread_scripts(tree: Node) -> set[str]:
    """Those of which there is more than a short word, which could be a smudge."""
    lengths = Counter[str]()
    for line in (line for node in tree.walk() for line in node.lines if line.unread_script):
        lengths[line.unread_script] += line.box.width // max(1, line.box.height)
    return {script for script, length in lengths.items() if length >= LEAST_LENGTH}
