"""Layout for toolkits that place widgets by coordinates, and that cannot strike their text through."""

import random
from abc import abstractmethod
from collections.abc import Iterable

from PIL import Image, ImageDraw

from ..recipes import Widget
from .base import LARGEST, Region, Toolkit

Area = tuple[int, int, int, int]
ACROSS, DOWN = ("row", "menubar", "toolbar"), ("column", "menu")
LEFT_OUT = ("picture", "separator", "space")
STAND_INS = {"switch": "checkbox", "link": "label", "heading": "label", "submenu": "menuitem"}


class PlacedToolkit(Toolkit):
    """Each kind of widget has a method that takes its recipe and its area."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.regions: list[Region] = []
        self.strokes: list[tuple[float, float, float]] = []
        self.picture: Image.Image | None = None

    def recipe(self) -> Widget:
        while (recipe := super().recipe()).kind == "menu":
            pass
        return recipe

    def begin(self, recipe: Widget) -> Area:
        self.line = self.font_size + self.rng.choice([6, 8, 10])
        self.regions, self.strokes, self.picture = [], [], None
        self.notes.append(lambda: self.regions)
        width, height = self.natural_size(recipe)
        return 0, 0, min(width + 8, LARGEST[0]), min(height + 8, LARGEST[1])

    def grab(self) -> Image.Image:
        self.picture = self.picture or self.render()
        return self.picture

    def strike(self) -> None:
        self.picture = self.grab().copy()
        for left, right, y in self.strokes:
            ImageDraw.Draw(self.picture).line((left, y, right - 1, y), "#f0f")

    def note(self, role: str, area: tuple[float, float, float, float], states: Iterable[str] = ()) -> None:
        self.regions.append(Region(role, area, list(states)))

    def note_text(self, text: str, left: float, middle: float, centred: bool = False) -> None:
        width = self.text_width(text)
        left -= width / 2 * centred
        if text.strip():
            self.strokes.append((left, left + width, round(middle + 0.05 * self.font_size)))

    def natural_size(self, recipe: Widget) -> tuple[int, int]:
        kind, line, em = STAND_INS.get(recipe.kind, recipe.kind), self.line, self.font_size * 2 // 3
        sizes = [self.natural_size(child) for child in recipe.children] or [(0, 0)]
        widths, heights = zip(*sizes, strict=True)
        lines = recipe.text.split("\n")
        text, gap = max(map(self.text_width, lines)), self.gap_in(recipe)
        if kind == "grid":
            rows = [max(heights[start : start + recipe.width]) for start in range(0, len(sizes), recipe.width)]
            columns = [max(widths[column :: recipe.width]) for column in range(recipe.width)]
            return sum(columns) + gap * len(columns), sum(rows) + gap * len(rows)
        if kind in ACROSS:
            return sum(widths) + gap * len(sizes), max(heights)
        if kind in DOWN:
            return max(widths), sum(heights) + gap * len(sizes)
        if kind in ("frame", "tabs"):
            titles = sum(self.text_width(tab.text) + 24 for tab in recipe.children) + text
            return max(*widths, titles) + 12, max(heights) + line + 14
        if kind == "slider":
            return (line, 110) if "vertical" in recipe.states else (70 + 4 * recipe.width, line)
        if kind in ("entry", "combobox", "spin", "progress"):
            return max(em * recipe.width, text + 2 * line), line
        return {
            "tab": sizes[0],
            "knob": (recipe.width, recipe.width),
            "textarea": (recipe.width * em, int(recipe.value) * line * 3 // 4),
            "listing": (150 * max(map(len, recipe.rows), default=0), line * len(recipe.rows) + 10),
            "label": (text + 4, (self.font_size + 4) * len(lines)),
            "button": (max(text + 14, em * recipe.width, line), line),
            "menuitem": (text + 16, line),
        }.get(kind, (0, 0) if kind in LEFT_OUT else (text + line + 6, line))

    def gap_in(self, recipe: Widget) -> int:
        return 0 if recipe.kind == "menubar" else 1 if "tight" in recipe.states else self.gap

    def place(self, recipe: Widget, area: Area) -> None:
        kind = STAND_INS.get(recipe.kind, recipe.kind)
        x, y, width, height = area
        sizes, gap = [self.natural_size(child) for child in recipe.children], self.gap_in(recipe)
        if kind == "slider" and "vertical" in recipe.states:
            area = x, y, self.line, height
        if kind == "grid":
            columns = [max(size[0] for size in sizes[column :: recipe.width]) for column in range(recipe.width)]
            for start in range(0, len(sizes), recipe.width):
                for column, child in enumerate(recipe.children[start : start + recipe.width]):
                    left = x + sum(columns[:column]) + gap * column
                    self.place(child, (left, y, columns[column], sizes[start + column][1]))
                y += max(size[1] for size in sizes[start : start + recipe.width]) + gap
        elif kind in ("row", "toolbar"):
            spare = max(0, width - self.natural_size(recipe)[0]) // max(1, sum(c.grows for c in recipe.children))
            for child, size in zip(recipe.children, sizes, strict=True):
                self.place(child, (x, y, size[0] + spare * child.grows, size[1]))
                x += size[0] + spare * child.grows + gap
        elif kind == "column":
            for child, size in zip(recipe.children, sizes, strict=True):
                self.place(child, (x, y, width if child.children or child.grows else size[0], size[1]))
                y += size[1] + gap
        elif kind not in LEFT_OUT:
            getattr(self, kind)(recipe, area)
            pages = [page for tab in recipe.children for page in tab.children] if kind == "tabs" else recipe.children
            if kind in ("frame", "tabs"):
                self.place(pages[0], (x + 6, y + self.line + 8, width - 12, height - self.line - 14))

    @abstractmethod
    def text_width(self, text: str) -> int: ...

    @abstractmethod
    def render(self) -> Image.Image: ...
