"""Reads the settings file, and changes it without losing the user's comments."""

import json
import textwrap
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from ..messages import tr
from ..schema.commands import COMMANDS
from ..schema.errors import A11ydError
from ..system import files
from . import chords
from .options import OPTIONS, Settings
from .validation import VERSION, checked


def settings_file() -> Path:
    return user_config_path("a11yd") / "settings.toml"


def load() -> Settings:
    return parsed(files.read(settings_file()) or "")


def parsed(text: str) -> Settings:
    try:
        return checked(tomllib.loads(text))
    except (A11ydError, tomllib.TOMLDecodeError) as error:
        raise A11ydError(tr("Mistake in {file}: {cause}.", file=settings_file(), cause=error)) from None


def create() -> None:
    """Writes the commented file, unless there is one."""
    with files.locked(file := settings_file()):
        if files.read(file) is None:
            files.write(file, _template())


def change(changes: Mapping[tuple[str, ...], object]) -> None:
    """Each value goes by its path of keys, and None removes one. A file with a mistake is left as it is."""
    import tomlkit  # slow to load, and only this needs it

    with files.locked(file := settings_file()):
        text = files.read(file) or _template()
        parsed(text)
        document = tomlkit.parse(text)
        for (*path, name), value in changes.items():
            table: Any = document
            for step in path:
                table = table.setdefault(step, {})
            if value is None:
                table.pop(name, None)
            else:
                table[name] = value
        parsed(text := tomlkit.dumps(document))
        files.write(file, text)


def _template() -> str:
    def comment(words: str) -> list[str]:
        return ["", *textwrap.wrap(words, 110, initial_indent="# ", subsequent_indent="# ")]

    lines = [*comment(tr("a11yd's settings. They apply as soon as you save."))[1:], f"version = {VERSION}"]
    for name, option in OPTIONS.items():
        lines += [*comment(option.help), f"{name} = {json.dumps(getattr(Settings, name))}"]
    lines += comment(
        tr("An app can have its own mode, verbosity, live_text and language. a11yd status tells its name.")
    )
    lines += ['# [apps."keepassxc"]', '# mode = "never"']
    lines += [*comment(tr("To change a key, remove the number sign before it. Empty quotes mean no key.")), "[keys]"]
    for action, command in COMMANDS.items():
        keys = list(map(chords.written, command.keys))
        lines.append(f"# {action} = {json.dumps(keys if len(keys) > 1 else ''.join(keys))}")
    return "\n".join([*lines, ""])
