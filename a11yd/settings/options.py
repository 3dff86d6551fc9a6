"""What can be set. The commented file and the settings window are both made from this."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, NamedTuple

from ..messages import tr
from ..schema.actions import Action
from ..schema.commands import COMMANDS
from ..schema.errors import A11ydError
from ..schema.scripts import LANGUAGES

# These need no setting, so naming one is allowed and does nothing.
BUILT_IN = "af ca cs cy da de el en es et eu fi fr ga gl hr hu id is it ja lt lv ms nb nl nn no pl pt ro sk sl sq sv"
BUILT_IN += " sw tl tr vi zh"
LOCALE_NAMES = {"sr": "rs_cyrillic", "tg": "tjk"}


class AppMode(StrEnum):
    """How much of an app is read."""

    AUTO = "auto"
    ALWAYS = "always"
    NEVER = "never"


class Verbosity(StrEnum):
    """How much is said on entering a window."""

    BRIEF = "brief"
    NORMAL = "normal"
    VERBOSE = "verbose"


@dataclass(frozen=True)
class Profile:
    """What can differ from app to app."""

    mode: str = AppMode.AUTO.value
    verbosity: str = Verbosity.NORMAL.value
    live_text: bool = True
    language: str = ""

    @property
    def languages(self) -> tuple[str, ...]:
        """Those that EasyOCR is to read."""
        locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
        codes = language_codes(self.language or f"{os.environ.get('LANGUAGE', '')}:{locale}")
        return tuple(dict.fromkeys(code for code in codes if code in LANGUAGES))


@dataclass(frozen=True)
class Settings(Profile):
    """All that the settings file holds."""

    voice: bool = True
    voice_rate: int = 200
    caption_model: str = "HuggingFaceTB/SmolVLM-256M-Instruct"
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # only those that the user has set
    apps: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def profile(self, app: str) -> Profile:
        """Names match in any letter case. If two do, never wins, and otherwise the exact one."""
        tables = [self.apps[name] for name in sorted(self.apps, key=app.__eq__) if name.casefold() == app.casefold()]
        own = {option: value for table in tables for option, value in table.items()}
        if any(table.get("mode") == AppMode.NEVER for table in tables):
            own["mode"] = AppMode.NEVER
        return replace(self, **own)

    def profile_name(self, app: str) -> str:
        """The name under which an app's profile is written."""
        return next((name for name in self.apps if name.casefold() == app.casefold()), app)

    def require_readable(self, app: str) -> None:
        if self.profile(app).mode == AppMode.NEVER:
            raise A11ydError(tr("{app} is set to never be read.", app=app))

    @property
    def all_languages(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(code for app in ("", *self.apps) for code in self.profile(app).languages))

    def keys_of(self, action: Action) -> tuple[str, ...]:
        """A default key gives way where the user has given it to another command."""
        taken = {chord for chords in self.keys.values() for chord in chords}
        return self.keys.get(action, tuple(chord for chord in COMMANDS[action].keys if chord not in taken))


class Option(NamedTuple):
    """How one setting is shown."""

    label: str
    help: str
    choices: tuple[str, ...] | range = ()


PER_APP = [own.name for own in fields(Profile)]
OPTIONS = {
    "mode": Option(
        tr("Mode"),
        tr("auto reads only what an app hides, always reads the whole of it, and never does not capture it."),
        tuple(mode.value for mode in AppMode),
    ),
    "verbosity": Option(
        tr("Verbosity"),
        tr("On entering a window, brief says the mode, normal adds a summary and hints, and verbose the controls."),
        tuple(verbosity.value for verbosity in Verbosity),
    ),
    "live_text": Option(tr("Speak live text"), tr("Whether to speak text that appears by itself.")),
    "language": Option(
        tr("Language"), tr("Languages in other scripts, for EasyOCR, such as ru, ko, ar. Empty follows the locale.")
    ),
    "voice": Option(tr("Own voice"), tr("Whether to speak when no screen reader is running.")),
    "voice_rate": Option(tr("Voice rate"), tr("The own voice's words a minute."), range(80, 451)),
    "caption_model": Option(
        tr("Caption model"), tr("Describes pictures: a name on Hugging Face, or a folder. Empty turns captions off.")
    ),
}


def language_codes(text: str) -> list[str]:
    """Of "ru, ko", and of "sr_RS.UTF-8" too."""
    words = re.findall(r"[^\s,:;]+", text.lower())
    short = [word if word in LANGUAGES else re.split(r"[_.@-]", word)[0] for word in words]
    return [LOCALE_NAMES.get(code, code) for code in short]
