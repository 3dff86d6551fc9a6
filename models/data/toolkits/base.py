"""What every toolkit's generator shares. These run on the system's Python, which has the toolkits."""

import colorsys
import math
import pickle
import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from ..recipes import Recipes, Widget

FACES = {
    "DejaVu Sans": 6, "Noto Sans": 5, "Cantarell": 3, "Liberation Sans": 4, "Roboto": 1, "Open Sans": 1, "Inter": 1,
    "Lato": 1, "FreeSans": 1, "DejaVu Sans Condensed": 1, "Liberation Serif": 0.5, "DejaVu Sans Mono": 0.5,
}  # fmt: skip
MONO_FACES = ["DejaVu Sans Mono", "Liberation Mono", "Fira Code", "FreeMono"]
ICON_THEMES = ["Adwaita", "breeze", "Papirus", "Tango", "elementary-xfce", "oxygen", "gnome", "mate", "Faenza", "Yaru"]
LARGEST = (1000, 760)

Rect = tuple[float, float, float, float]


@dataclass
class Region:
    """Where a toolkit says that a widget is. `font_size` is set where it differs from the screen's."""

    role: str
    box: Rect
    states: list[str]
    font_size: float = 0


@dataclass
class Shot:
    """A screen, the same screen with its text struck through, and its regions."""

    plain: Image.Image
    struck: Image.Image
    regions: list[Region]
    font_size: float
    popup: bool
    ungrouped: Image.Image | None = None  # the screen with its groups hidden, which shows their ink


@dataclass
class Palette:
    """The colours of one screen."""

    window: str
    field: str
    button: str
    text: str
    faint: str
    accent: str

    @classmethod
    def drawn(cls, rng: random.Random) -> "Palette":
        hue, saturation = rng.random(), rng.choice([0, 0, 0.05, 0.15, 0.4])

        def shade(low: float, high: float, hue: float = hue, saturation: float = saturation) -> str:
            channels = colorsys.hls_to_rgb(hue, rng.uniform(low, high), saturation)
            return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)

        accent = shade(0.3, 0.5, rng.choice([0.58, 0.6, rng.random()]), rng.uniform(0.4, 0.9))
        if rng.random() < 0.4:
            return cls(shade(0.12, 0.28), shade(0.06, 0.2), shade(0.18, 0.34), shade(0.82, 1), shade(0.4, 0.52), accent)
        return cls(shade(0.76, 0.97), shade(0.97, 1), shade(0.78, 0.97), shade(0, 0.2), shade(0.56, 0.68), accent)


class Toolkit(ABC):
    """Builds recipes in one theme, with one method for each kind of widget."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.face = ""
        self.font_size = self.gap = 0
        self.notes: list[Callable[[], Iterable[Region]]] = []

    def recipe(self) -> Widget:
        return Recipes(self.rng).screen()

    def shoot(self, recipe: Widget) -> Shot:
        self.face = self.rng.choices(list(FACES), list(FACES.values()))[0]
        self.font_size = self.rng.choice([11, 12, 12, 13, 13, 13, 14, 15, 15, 16, 18])
        self.gap = self.rng.choice([2, 4, 6, 6, 8, 12])
        self.notes = []
        self.show(recipe)
        regions = [region for note in self.notes for region in note()]
        plain = self.grab()
        self.strike()
        shot = Shot(plain, self.grab(), regions, self.font_size, recipe.kind == "menu")
        self.close()
        return shot

    def spacing(self, recipe: Widget) -> int:
        return self.rng.choice([0, 0, 2, 4]) if "tight" in recipe.states else self.gap

    @abstractmethod
    def show(self, recipe: Widget) -> None: ...

    @abstractmethod
    def grab(self) -> Image.Image: ...

    @abstractmethod
    def strike(self) -> None:
        """Strike all text through. That moves nothing, so the changed pixels show where each line is."""

    @abstractmethod
    def close(self) -> None: ...


class NativeToolkit(Toolkit):
    """One whose widgets are objects that can be asked where they are."""

    def note(self, role: str, widget: Any, states: Iterable[str] = (), font_size: float = 0) -> None:
        """Label a widget, once it has been laid out."""
        self.notes.append(lambda: [Region(role, self.box(widget), list(states), font_size)])

    @abstractmethod
    def box(self, widget: Any) -> Rect:
        """In the screen's pixels."""


def pointer_tip(knob: Rect, degrees: float) -> Region:
    """A knob's thumb, where its pointer is turned clockwise from the top."""
    x, y, width, height = knob
    angle = math.radians(degrees)
    tip = x + width * (0.5 + 0.3 * math.sin(angle)), y + height * (0.5 - 0.3 * math.cos(angle))
    return Region("thumb", (tip[0] - 5, tip[1] - 5, 10, 10), [])


def serve(toolkit: Callable[[random.Random], Toolkit]) -> None:
    """Take the seed, the number of shots and the file to write them to from the command line."""
    seed, count, file = sys.argv[1:]
    maker = toolkit(random.Random(seed))
    Path(file).write_bytes(pickle.dumps([maker.shoot(maker.recipe()) for _ in range(int(count))]))
