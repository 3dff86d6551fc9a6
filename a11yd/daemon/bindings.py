"""Which keys do what, in each mode."""

from enum import Enum, auto

from ..messages import tr
from ..schema.actions import PRESSES
from ..schema.commands import COMMANDS, Reach
from ..settings import Settings, chords
from ..tree.speech.descriptions import sentences


class Mode(Enum):
    PAUSED = auto()
    AWAY = auto()  # in a window that a11yd does not read
    APP = auto()
    BROWSING = auto()
    EDITING_LINE = auto()
    EDITING_TEXT = auto()
    ADJUSTING = auto()
    PROMPTING = auto()


GUARDED = {Mode.BROWSING, Mode.ADJUSTING, Mode.PROMPTING}  # stray keys do not reach the app
CLICKS = {*PRESSES, "expand", "collapse"}
EDITING = {Mode.EDITING_LINE, Mode.EDITING_TEXT}
_MOVING = ("Return", "Tab", "Up", "Down", "Left", "Right", "Home", "End", "Next", "Prior")
# These would break a line or move a selection, so they are held back too.
STRAY_CHORDS = {*_MOVING, *(f"Shift+{name}" for name in _MOVING)}


def _actions(*reaches: Reach) -> list[str]:
    return [action for reach in reaches for action, command in COMMANDS.items() if command.reach == reach]


_ALWAYS = _actions(Reach.WINDOW, Reach.ANYWHERE)
ACTIONS = {  # where two share a key, the earlier has it
    Mode.PAUSED: ["pause-toggle", "resume"],
    Mode.AWAY: _actions(Reach.ANYWHERE),
    Mode.APP: _ALWAYS,
    Mode.BROWSING: _actions(Reach.BROWSING) + _ALWAYS,
    Mode.EDITING_LINE: ["next-control", "previous-control", *_ALWAYS],
    Mode.EDITING_TEXT: _ALWAYS,
    Mode.ADJUSTING: _actions(Reach.ADJUSTING, Reach.BROWSING) + _ALWAYS,
    Mode.PROMPTING: [],
}


class Bindings:
    def __init__(self, settings: Settings) -> None:
        self._keys = {action: settings.keys_of(action) for action in COMMANDS}
        self._by_mode = {
            mode: {chord: action for action in reversed(actions) for chord in self._keys[action]}
            for mode, actions in ACTIONS.items()
        }
        editing = self._by_mode[Mode.EDITING_LINE]
        for letter in [chord for chord in editing if chords.is_for_typing(chord) and not chord.endswith("Tab")]:
            del editing[letter]

    def of(self, mode: Mode) -> dict[str, str]:
        return self._by_mode[mode]

    def spoken(self, action: str) -> str:
        keys = self._keys[action]
        return chords.spoken(keys[0]) if keys else tr("your shortcut for a11yd do {action}", action=action)

    def help(self, mode: Mode) -> str:
        bound = self.of(mode)
        keys = {
            action: [chord for chord in self._keys[action] if bound.get(chord) == action] for action in ACTIONS[mode]
        }
        return sentences(
            f"{tr(' or ').join(map(chords.spoken, own))}: {COMMANDS[action].help}"
            for action, own in keys.items()
            if own
        )
