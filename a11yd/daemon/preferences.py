"""The settings and labels in force. They follow their files, and a file with a mistake changes nothing."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_state_path

from ..labels import store
from ..live.snapshotter import TreeOptions
from ..messages import tr
from ..schema.errors import A11ydError
from ..schema.labels import Label
from ..settings import Settings, file, settings_file
from ..system import files
from .core.model.configuration import Configuration

PERIOD = 1.0  # seconds between checks of the files
SAVING = 0.2  # for an editor to finish


def last_good_file() -> Path:
    """Or a mistake would make a11yd read the apps that are set to never, once it is restarted."""
    return user_state_path("a11yd") / "last-good-settings.toml"


def tree_options(configuration: Configuration, app: str) -> TreeOptions:
    own = tuple(label for label in configuration.labels if label.app == app)
    return TreeOptions(own, configuration.settings.profile(app).languages)


class Preferences:
    """Reads the two files, and gives each state of them as a configuration."""

    def __init__(self) -> None:
        self.settings = Settings()
        self.labels: list[Label] = []
        self.mistakes: dict[Path, str] = {}
        self._readers = {settings_file(): self._read_settings, store.labels_file(): self._read_labels}
        self._stamps: dict[Path, object] = {}
        with contextlib.suppress(A11ydError):
            self.settings = file.parsed(files.read(last_good_file()) or "")
        with contextlib.suppress(A11ydError):  # a read-only home is no reason to stay silent
            if not last_good_file().exists():
                file.create()
        for path in self._readers:
            self.read(path)

    def read(self, path: Path) -> None:
        self._stamps[path] = files.stamp(path)
        self.mistakes.pop(path, None)
        try:
            self._readers[path]()
        except A11ydError as error:
            self.mistakes[path] = tr("{mistake} a11yd goes on with the last good version.", mistake=error)
        self.configuration = Configuration(self.settings, tuple(self.labels), tuple(self.mistakes.values()))

    async def follow(self, on_change: Callable[[], None], say: Callable[[str], None]) -> None:
        while True:
            await asyncio.sleep(PERIOD)
            for path in self._readers:
                if (stamp := files.stamp(path)) != self._stamps[path]:
                    await asyncio.sleep(SAVING)
                    if stamp == files.stamp(path):
                        self.read(path)
                        on_change()
                        if path in self.mistakes:
                            say(self.mistakes[path])

    def _read_settings(self) -> None:
        text = files.read(settings_file()) or ""
        self.settings = file.parsed(text)
        with contextlib.suppress(A11ydError):
            if text != files.read(last_good_file()):
                files.write(last_good_file(), text)

    def _read_labels(self) -> None:
        self.labels = store.load(store.labels_file())
