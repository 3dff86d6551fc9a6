"""The whole way from pixels to elements with their text."""

from dataclasses import replace
from threading import Event

import numpy as np

from ..schema.elements import LINE_ROLES, Element, Pixels
from .detect import Detector
from .icons import IconNamer
from .read import Reader, Reading

SURE_TEXT = 0.85
UNREADABLE = 0.5


def is_blank(pixels: Pixels) -> bool:
    return bool((pixels == pixels[0, 0]).all())


class Recogniser:
    def __init__(self) -> None:
        self._detector, self._reader, self._icons = Detector(), Reader(), IconNamer()

    def recognise(self, pixels: Pixels, abandoned: Event | None = None) -> list[Element]:
        """Raises CancelledError soon after `abandoned` is set."""
        if is_blank(pixels):
            return []
        elements = self._detector.detect(pixels)
        lines = [element for element in elements if element.role in LINE_ROLES]
        readings = self._reader.read(pixels, [line.box for line in lines], abandoned)
        lines = [_read(line, reading, pixels) for line, reading in zip(lines, readings, strict=True)]
        return [self._named(pixels, element, lines) for element in elements if element.role not in LINE_ROLES] + lines

    def _named(self, pixels: Pixels, widget: Element, lines: list[Element]) -> Element:
        if widget.role not in ("button", "icon") or any(widget.box.contains(line.box.centre) for line in lines):
            return widget
        box = widget.box.grown(4, 4) if widget.role == "icon" else widget.box
        return replace(widget, text=self._icons.name(pixels[box.slices]))


def _read(line: Element, reading: Reading, pixels: Pixels) -> Element:
    text = reading.text if reading.confidence >= UNREADABLE else ""
    doubts = frozenset({"text"} if text and reading.confidence < SURE_TEXT else ())
    return replace(line, text=text, doubts=doubts, shade=int(np.median(pixels[line.box.slices].mean(axis=2))))
