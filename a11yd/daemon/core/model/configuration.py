"""The settings and labels in force."""

from dataclasses import dataclass, field
from functools import cached_property

from ....schema.labels import Label
from ....settings import Settings
from .bindings import Bindings


@dataclass(frozen=True, eq=False)
class Configuration:
    """One state of the user's two files."""

    settings: Settings = field(default_factory=Settings)
    labels: tuple[Label, ...] = ()
    mistakes: tuple[str, ...] = ()  # in the files, whose last good versions these are

    @cached_property
    def bindings(self) -> Bindings:
        return Bindings(self.settings)
