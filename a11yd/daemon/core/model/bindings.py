"""Which keys do what, in each mode."""

from enum import Enum, auto

from ....messages import tr
from ....schema.actions import PRESSES, Action
from ....schema.commands import COMMANDS, Reach
from ....settings import Settings, chords
from ....tree.speech.descriptions import sentences


class Mode(Enum):
    """Who gets the keys."""

    PAUSED = auto()
    AWAY = auto()  # in a window that a11yd does not read
    ARRIVING = auto()  # the focus has left browse mode by itself, for a window that has not been spoken yet
    APP = auto()
    BROWSING = auto()
    AT_FIELD = auto()  # on a field that typing will enter
    ENTERING = auto()  # keys are kept until the field has the caret
    EDITING_LINE = auto()
    EDITING_TEXT = auto()
    ADJUSTING = auto()
    PROMPTING = auto()


# Stray keys do not reach the app.
GUARDED = {Mode.ARRIVING, Mode.BROWSING, Mode.AT_FIELD, Mode.ENTERING, Mode.ADJUSTING, Mode.PROMPTING}
EDITING = {Mode.EDITING_LINE, Mode.EDITING_TEXT}
CLICKS = {*PRESSES, Action.EXPAND, Action.COLLAPSE}
TABS = (Action.NEXT_CONTROL, Action.PREVIOUS_CONTROL)
_MOVING = ("Return", "Tab", "Up", "Down", "Left", "Right", "Home", "End", "Next", "Prior")
# These would break a line or move a selection, so they are held back too.
STRAY_CHORDS = {*_MOVING, *(f"Shift+{name}" for name in _MOVING)}
# These are meant for a field, as its text is.
FIELD_CHORDS = {"BackSpace", "Delete", "Control+a", "Control+v"}


def _actions(*reaches: Reach) -> list[Action]:
    return [action for reach in reaches for action, command in COMMANDS.items() if command.reach == reach]


_ALWAYS = _actions(Reach.WINDOW, Reach.ANYWHERE)
ACTIONS = {  # where two share a key, the earlier has it
    Mode.PAUSED: [Action.PAUSE_TOGGLE, Action.RESUME],
    Mode.AWAY: _actions(Reach.ANYWHERE),
    Mode.ARRIVING: _ALWAYS,
    Mode.APP: _ALWAYS,
    Mode.BROWSING: _actions(Reach.BROWSING) + _ALWAYS,
    Mode.AT_FIELD: _actions(Reach.BROWSING) + _ALWAYS,
    Mode.ENTERING: _ALWAYS,
    Mode.EDITING_LINE: [*TABS, *_ALWAYS],
    Mode.EDITING_TEXT: _ALWAYS,
    Mode.ADJUSTING: _actions(Reach.ADJUSTING, Reach.BROWSING) + _ALWAYS,
    Mode.PROMPTING: [],
}


class Bindings:
    """The keys that some settings give."""

    def __init__(self, settings: Settings) -> None:
        self._keys = {action: settings.keys_of(action) for action in COMMANDS}
        self._by_mode = {mode: self._bound(mode) for mode in Mode}
        self._held = {mode: frozenset(self._by_mode[mode]).union(_strays(mode)) for mode in Mode}

    def of(self, mode: Mode) -> dict[str, Action]:
        return self._by_mode[mode]

    def held_in(self, mode: Mode) -> frozenset[str]:
        """The chords that are kept from the app, besides those that type."""
        return self._held[mode]

    def spoken(self, action: Action) -> str:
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

    def _bound(self, mode: Mode) -> dict[str, Action]:
        bound = {chord: action for action in reversed(ACTIONS[mode]) for chord in self._keys[action]}
        if mode == Mode.EDITING_LINE:  # the app has the arrows too
            return {
                chord: own for chord, own in bound.items() if chord.endswith("Tab") or not chords.is_for_typing(chord)
            }
        return bound


def _strays(mode: Mode) -> set[str]:
    if mode == Mode.AT_FIELD:
        return STRAY_CHORDS | FIELD_CHORDS
    if mode == Mode.ENTERING:
        return STRAY_CHORDS | {"Escape"}
    return STRAY_CHORDS if mode in GUARDED else set()
