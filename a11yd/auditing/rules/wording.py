"""Compares printed words with exposed ones, allowing for a misread letter."""

import re
from difflib import SequenceMatcher

from ...schema.nodes import Node
from ...tree.news import plain

CARRIED = 0.7  # of the letters


def is_wordy(node: Node, text: str) -> bool:
    """Enough to be words, and not a symbol or an icon that was read as letters."""
    return bool(re.search(r"[^\W\d_]{3}|[\u3040-\u9fff]{2}", text)) and not node.doubts - {"state", "value"}


def carries(exposed: str, printed: str) -> bool:
    """Text that is cut short on the screen is carried too."""
    whole, part = plain(exposed), plain(printed)
    if part in whole:
        return True
    blocks = SequenceMatcher(None, whole, part, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size >= min(3, len(part) // 2)) >= CARRIED * len(part)
