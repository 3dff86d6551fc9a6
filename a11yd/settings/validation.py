"""From what the file holds to settings. Each mistake is named by its key."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from ..messages import tr
from ..schema.actions import Action
from ..schema.commands import COMMANDS, Reach
from ..schema.errors import A11ydError
from ..schema.scripts import LANGUAGES
from . import chords
from .options import BUILT_IN, OPTIONS, PER_APP, Settings, language_codes

VERSION = 1


def checked(stored: dict[str, Any]) -> Settings:
    if (version := stored.pop("version", VERSION)) not in (VERSION, str(VERSION)):
        raise A11ydError(tr("it has version {found!r}, and this a11yd reads version {own}", found=version, own=VERSION))
    keys, apps = _table("keys", stored.pop("keys", {})), _table("apps", stored.pop("apps", {}))
    profiles = {app: _options(f"apps.{app}.", _table(f"apps.{app}", own), PER_APP) for app, own in apps.items()}
    return Settings(**_options("", stored, OPTIONS), keys=_keys(keys), apps=profiles)


def _table(key: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise A11ydError(tr("{key} must be a table, under a line in square brackets", key=key))
    return value


def _require_known(prefix: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        likely = get_close_matches(name, list(known), 1)
        hint = tr(". Did you mean {name}", name=likely[0]) if likely else ""
        if name in OPTIONS:
            hint = tr(". It belongs above the first line in square brackets")
        raise A11ydError(tr("{key} is not a setting", key=prefix + name) + hint)


def _options(prefix: str, table: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    for name in table:
        _require_known(prefix, name, known)
    return {name: _value(prefix + name, name, value) for name, value in table.items()}


def _value(key: str, name: str, value: Any) -> Any:
    kind, choices = type(getattr(Settings, name)), OPTIONS[name].choices
    if type(value) is not kind:
        wanted = {str: tr("text in quotes"), bool: tr("true or false"), int: tr("a whole number")}[kind]
        raise A11ydError(tr("{key} must be {wanted}", key=key, wanted=wanted))
    if isinstance(value, str):
        value = value.strip().lower() if choices else value.strip()
    if isinstance(choices, range) and value not in choices:
        raise A11ydError(tr("{key} must be from {least} to {most}", key=key, least=choices[0], most=choices[-1]))
    if choices and value not in choices:
        raise A11ydError(tr("{key} must be one of {choices}", key=key, choices=", ".join(map(str, choices))))
    for code in language_codes(value) if name == "language" else ():
        if code not in LANGUAGES and code not in BUILT_IN.split():
            known = ", ".join(LANGUAGES)
            raise A11ydError(tr("{key} has {code!r}, which is not one of {known}", key=key, code=code, known=known))
    return value


def _keys(table: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    keys, owners = {}, dict[tuple[str, bool], str]()
    for action, value in table.items():
        _require_known("keys.", action, COMMANDS)
        reach = COMMANDS[Action(action)].reach
        try:
            keys[action] = _chords(value, reach)
            for chord in keys[action]:
                if (other := owners.setdefault((chord, reach == Reach.ADJUSTING), action)) != action:
                    raise A11ydError(tr("{key} is already the key for {action}", key=chord, action=other))
        except A11ydError as error:
            raise A11ydError(f"keys.{action}: {error}") from None
    return keys


def _chords(value: Any, reach: Reach) -> tuple[str, ...]:
    written = value if isinstance(value, list) else [value]
    if not all(isinstance(chord, str) for chord in written):
        raise A11ydError(tr("it must be text in quotes, or a list of that"))
    parsed = tuple(chords.parsed(chord) for chord in written if chord.strip())
    if reach in (Reach.ANYWHERE, Reach.WINDOW) and any(map(chords.is_for_typing, parsed)):
        raise A11ydError(tr("it works while you type, so it needs Super, Control or Alt, or a function key"))
    return parsed
