"""What each rule means."""

from enum import Enum, auto
from typing import NamedTuple

from ..messages import tr

IMPACTS = ("minor", "moderate", "serious", "critical")
CRITERIA = {
    "1.1.1": ("A", "non-text-content"), "1.3.1": ("A", "info-and-relationships"), "1.3.2": ("A", "meaningful-sequence"),
    "1.4.3": ("AA", "contrast-minimum"), "2.1.1": ("A", "keyboard"), "2.1.2": ("A", "no-keyboard-trap"),
    "2.4.3": ("A", "focus-order"), "2.4.7": ("AA", "focus-visible"), "2.5.3": ("A", "label-in-name"),
    "2.5.8": ("AA", "target-size-minimum"), "4.1.2": ("A", "name-role-value"),
}  # fmt: skip


class Needs(Enum):
    """What a rule cannot run without."""

    PIXELS = auto()
    WINDOW = auto()
    TREE = auto()
    TAB_WALK = auto()


class Rule(NamedTuple):
    """One rule, as reports describe it."""

    criterion: str  # of WCAG 2.2
    impact: str
    needs: Needs
    help: str
    fix: str

    @property
    def url(self) -> str:
        return f"https://www.w3.org/WAI/WCAG22/Understanding/{CRITERIA[self.criterion][1]}.html"

    @property
    def tags(self) -> list[str]:
        """As axe-core writes them."""
        version = {"2.5.3": "21", "2.5.8": "22"}.get(self.criterion, "2")
        return [f"wcag{version}{CRITERIA[self.criterion][0].lower()}", f"wcag{self.criterion.replace('.', '')}"]


RULES = {
    "no-tree": Rule("4.1.2", "critical", Needs.WINDOW,
        tr("The window must have an accessibility tree."),
        tr("Use a toolkit that supports AT-SPI, or add a library such as AccessKit, and turn its support on.")),
    "unexposed-control": Rule("4.1.2", "critical", Needs.TREE,
        tr("Every control must be in the tree."),
        tr("Use a standard widget, or give the drawn one an accessible object with a role, a name and an action.")),
    "unexposed-text": Rule("1.1.1", "serious", Needs.TREE,
        tr("Words on the screen must be in the tree."),
        tr("Use a label, or put the words in the accessible name of what shows them.")),
    "missing-name": Rule("4.1.2", "critical", Needs.TREE,
        tr("Every control must have a name."),
        tr("Set its accessible name, or tie its label to it as a mnemonic widget or a buddy.")),
    "label-mismatch": Rule("2.5.3", "serious", Needs.TREE,
        tr("A control's name must contain its printed words."),
        tr("Begin the accessible name with the printed words.")),
    "role-mismatch": Rule("4.1.2", "serious", Needs.TREE,
        tr("A control must have the role that it looks like."),
        tr("Use the matching widget, or set its accessible role.")),
    "state-mismatch": Rule("4.1.2", "serious", Needs.TREE,
        tr("A control must report the state that it shows."),
        tr("Update the accessible state whenever the look changes.")),
    "wrong-bounds": Rule("1.3.1", "moderate", Needs.TREE,
        tr("A node must report where it is drawn."),
        tr("Report its real extents, so that magnifiers, flat review and clicks find it.")),
    "ungrouped": Rule("1.3.1", "moderate", Needs.TREE,
        tr("A picture and the words that belong to it must share a node."),
        tr("Put them in one container, or hide the picture from the tree.")),
    "reading-order": Rule("1.3.2", "moderate", Needs.TREE,
        tr("The tree must have the order in which the screen is read."),
        tr("Add the children in reading order. GTK 3's grid lists them in reverse.")),
    "not-focusable": Rule("2.1.1", "serious", Needs.TREE,
        tr("Every enabled control must take the keyboard focus."),
        tr("Let it take the focus, or offer its function by another key.")),
    "low-contrast": Rule("1.4.3", "serious", Needs.PIXELS,
        tr("Text must have a contrast of 4.5 to 1, or 3 to 1 if it is large."),
        tr("Move the colours of the text and its ground further apart.")),
    "small-target": Rule("2.5.8", "moderate", Needs.PIXELS,
        tr("A target must be 24 by 24 pixels, or have that much room."),
        tr("Enlarge it, or move it away from its neighbours.")),
    "keyboard-trap": Rule("2.1.2", "critical", Needs.TAB_WALK,
        tr("The keyboard must be able to leave every control."),
        tr("Let Tab or Control Tab move the focus on.")),
    "focus-order": Rule("2.4.3", "serious", Needs.TAB_WALK,
        tr("Tab must follow the layout."),
        tr("Set the tab order to match it.")),
    "invisible-focus": Rule("2.4.7", "serious", Needs.TAB_WALK,
        tr("The focus must be visible."),
        tr("Draw a ring or another mark on the focused control.")),
}  # fmt: skip
