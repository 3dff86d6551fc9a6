"""The user's settings file."""

from .file import change, create, load, settings_file
from .options import Profile, Settings

__all__ = ["Profile", "Settings", "change", "create", "load", "settings_file"]
