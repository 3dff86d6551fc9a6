"""The user's settings file."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path

from platformdirs import user_config_path

from .schema.errors import A11ydError

VERSION = 1


@dataclass(frozen=True)
class Settings:
    caption_model: str = "HuggingFaceTB/SmolVLM-256M-Instruct"  # or a folder, or "" for no captions


def settings_file() -> Path:
    return user_config_path("a11yd") / "settings.toml"


def load() -> Settings:
    file = settings_file()
    try:
        stored = tomllib.loads(file.read_text("utf-8-sig"))
    except FileNotFoundError:
        return Settings()
    except UnicodeDecodeError:
        raise A11ydError(f"Cannot read {file}: save it as UTF-8.") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise A11ydError(f"Cannot read {file}: {getattr(error, 'strerror', None) or error}.") from None
    if (version := stored.pop("version", VERSION)) not in (VERSION, str(VERSION)):
        raise A11ydError(f"{file} has version {version!r}, and this a11yd reads version {VERSION}.")
    known = [field.name for field in fields(Settings)]
    for name, value in stored.items():
        if name not in known:
            raise A11ydError(f"{file} has the unknown setting {name!r}. The settings are: {', '.join(known)}.")
        if not isinstance(value, str):
            raise A11ydError(f"In {file}, {name} must be text in quotes.")
    return Settings(**{name: value.strip() for name, value in stored.items()})
