"""What is said on entering a window, and on first meeting a script that cannot be read."""

from ..desktop.protocol import Desktop
from ..live.snapshot import Look
from ..messages import tr
from ..schema.nodes import CONTROLS
from ..tree.speech import descriptions
from ..vision.text.easyocr_client import advice, unread_scripts
from .bindings import Mode
from .framing import Scope
from .surroundings import Surroundings

SAMPLES = 6  # across and down, in the search for a cover
LEAST_HIDDEN = 0.05  # of a window; less than that is its shadow or its border


class Greeter:
    def __init__(self, around: Surroundings, app: str) -> None:
        self.has_greeted = False
        self._around, self._app = around, app

    def see(self, look: Look, mode: Mode, scope: Scope) -> bool:
        """Returns whether it greeted. A gap in an accessible window is spoken of only once it holds something."""
        around, profile = self._around, self._around.preferences.settings.profile(self._app)
        is_gap = bool(scope.gaps)
        toggle = around.preferences.bindings.spoken("browse-toggle")
        greets = not self.has_greeted and (not is_gap or _has_content(look))
        words = [(_of_gap if is_gap else _of_window)(look, mode, profile.verbosity, toggle)] if greets else []
        if greets and not (scope.part or scope.is_screen):
            words = [*_unseen(look, around.desktop), *words]
        for script in unread_scripts(look.tree) - around.advised:
            around.advised.add(script)
            words.append(advice(script, profile.languages))
        if words:
            around.say(" ".join(words))
        self.has_greeted |= greets
        if greets:
            around.replan()
        return greets


def mode_words(mode: Mode, toggle: str) -> str:
    if mode == Mode.APP:
        return tr("Browse mode off. Press {key} to browse.", key=toggle)
    return tr("Browse mode on. {key} turns it off.", key=toggle)


def _of_window(look: Look, mode: Mode, verbosity: str, toggle: str) -> str:
    if verbosity == "brief":
        return tr("Browse mode off.") if mode == Mode.APP else tr("Browse mode on.")
    contents = tr("The window is blank.") if look.is_blank else descriptions.overview(look.tree)
    controls = descriptions.controls_of(look.tree) if verbosity == "verbose" else ""
    return " ".join(filter(None, [contents, controls, mode_words(mode, toggle)]))


def _unseen(look: Look, desktop: Desktop) -> list[str]:
    """What lies under another window is captured as black, unless a compositor keeps it."""
    window, pixels, words = look.window, look.frames[look.window.id].pixels, []
    box = window.surface.box
    if window.whole and box.area < (1 - LEAST_HIDDEN) * window.whole.area:
        words.append(tr("Part of this window is off the screen, and is not read."))
    spots = [(box.width * (2 * column + 1) // (2 * SAMPLES), box.height * (2 * row + 1) // (2 * SAMPLES))
             for row in range(SAMPLES) for column in range(SAMPLES)]  # fmt: skip
    black = ((box.x + x, box.y + y) for x, y in spots if not pixels[y, x].any() and not window.popups)
    if any(not desktop.is_on_top(window.surface, point) for point in black):
        words.append(tr("Another window covers part of this one, and that part is not read."))
    return words


def _of_gap(look: Look, mode: Mode, verbosity: str, toggle: str) -> str:
    if verbosity == "brief":
        return tr("Partly accessible.")
    contents = descriptions.sentences([descriptions.summary(look.tree)])
    return tr("Also shown: {contents} Press {key} to browse that.", contents=contents, key=toggle)


def _has_content(look: Look) -> bool:
    stops = look.tree.leaves()
    return any(len(node.name) > 1 and not node.doubts and (node.lines or node.role in CONTROLS) for node in stops)
