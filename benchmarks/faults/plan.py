"""What both apps share. Their arguments are a file for the answers, a seed, and the rules to break."""

import json
import random
import sys
from collections.abc import Iterable
from pathlib import Path

VERBS = "Export Archive Publish Rename Inspect Restore Approve Compare Duplicate Forward Measure Schedule".split()
NOUNS = "invoice harbour playlist garden ticket recipe contract lesson parcel journey sensor budget".split()
ICONS = "document-save edit-copy edit-paste folder user-home document-print user-trash system-search".split()
PALE = ("#a8a8a8", "#9db4d0", "#d0a060", "#8fbf8f", "#b0b0b0")


class Plan:
    """The words, the icons and the faults of one window."""

    def __init__(self) -> None:
        self._answers, seed, *self.rules = sys.argv[1:]
        self.rng = random.Random(seed)
        self._phrases = self.rng.sample(
            [f"{verb} {noun}" for verb, noun in zip(VERBS, self.rng.sample(NOUNS, 12), strict=True)], 12
        )
        self._phrases += [f"{noun.capitalize()} {kind}" for kind in ("options", "history", "notes") for noun in NOUNS]
        self.size = self.rng.choice([9, 10, 11, 12])

    def words(self) -> str:
        return self._phrases.pop(0)

    def icons(self, count: int) -> list[str]:
        return self.rng.sample(ICONS, count)

    def steps(self) -> list[str]:
        return [
            f"{when} open the {noun}"
            for when, noun in zip(("First", "Then", "Last"), self.rng.sample(NOUNS, 3), strict=True)
        ]

    def rows(self) -> list[str]:
        """A trap comes last, or the Tab walk would not get past it."""
        rows = [*self.rules, "button", "check", "field", "button", "text"]
        self.rng.shuffle(rows)
        return ["button", *sorted(rows, key=lambda row: row == "keyboard-trap")]

    def answer(self, boxes: Iterable[tuple[str, tuple[int, ...]]]) -> None:
        Path(self._answers).write_text(json.dumps([(rule, box) for rule, box in boxes if rule in self.rules]))
