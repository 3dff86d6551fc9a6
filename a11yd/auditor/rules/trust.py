"""How far recognition is trusted: a letter may be misread, and a control may be a false positive."""

import re
from difflib import SequenceMatcher

from ...schema.nodes import Node
from ...schema.roles import Doubt
from ..loose_text import loose

SURE, SURE_OF_A_MARK = 0.87, 0.72
CARRIED = 0.7  # of the letters


def is_certain(node: Node) -> bool:
    """A mark is small, so it scores lower than other controls. Words after it make up for that."""
    return node.confidence > (SURE_OF_A_MARK if node.is_checkable and is_wordy(node, node.name) else SURE)


def is_wordy(node: Node, text: str) -> bool:
    """Enough to be words, and not a symbol or an icon that was read as letters."""
    return bool(re.search(r"[^\W\d_]{3}|[\u3040-\u9fff]{2}", text)) and not node.doubts - {Doubt.STATE, Doubt.VALUE}


def carries(exposed: str, printed: str) -> bool:
    """Text that is cut short on the screen is carried too."""
    whole, part = loose(exposed), loose(printed)
    if part in whole:
        return True
    blocks = SequenceMatcher(None, whole, part, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size >= min(3, len(part) // 2)) >= CARRIED * len(part)
