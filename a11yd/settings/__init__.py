"""The user's settings file."""

from .file import change, create, load, settings_file
from .options import AppMode, Profile, Settings, Verbosity

__all__ = ["AppMode", "Profile", "Settings", "Verbosity", "change", "create", "load", "settings_file"]
