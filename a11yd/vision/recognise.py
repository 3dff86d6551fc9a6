"""The whole way from pixels to elements with their text."""

from dataclasses import replace
from threading import Event

import numpy as np

from ..schema.elements import LINE_ROLES, Element, Pixels
from ..schema.geometry import Box
from . import mending
from .detect import Detector
from .groups import Grouper
from .icons import IconNamer
from .panels import panels
from .phantoms import without_phantoms
from .read import Reader, Reading
from .states import fill_of, with_faint_disabled, with_true_marks

SURE_TEXT = 0.85
UNREADABLE = 0.5
ICON_LOOKALIKES = {"", "x", "X", "×", "✕", "□", "口", "_", "三", "≡"}


def is_blank(pixels: Pixels) -> bool:
    return bool((pixels == pixels[0, 0]).all())


class Recogniser:
    def __init__(self) -> None:
        self._detector, self._reader, self._icons, self._grouper = Detector(), Reader(), IconNamer(), Grouper()

    def recognise(self, pixels: Pixels, abandoned: Event | None = None) -> list[Element]:
        """Raises CancelledError soon after `abandoned` is set."""
        if is_blank(pixels):
            return []
        found, zoom = self._detector.detect(pixels)
        found = mending.whole_lines(pixels, mending.whole_pictures(found, zoom))
        found = with_true_marks(pixels, with_faint_disabled(pixels, found))
        lines = [element for element in found if element.role in LINE_ROLES]
        readings = self._reader.read(pixels, [line.box for line in lines], abandoned)
        lines = [_read(line, reading, pixels) for line, reading in zip(lines, readings, strict=True)]
        widgets = []
        for widget in (element for element in found if element.role not in LINE_ROLES):
            if widget.role == "progress":
                widget = replace(widget, fill=fill_of(pixels, widget.box))
            elif widget.role in ("button", "icon") and (name := self._icon_name(pixels, widget, lines)):
                widget = replace(widget, text=name)
                lines = [line for line in lines if not widget.box.contains(line.box.centre)]
            widgets.append(mending.hugging(pixels, widget, lines) if widget.role == "button" else widget)
        boxes = panels(pixels, found, zoom)
        frames = [Box(0, 0, pixels.shape[1], pixels.shape[0]), *(panel.box for panel in boxes)]
        elements = mending.whole_fields(pixels, without_phantoms(pixels, widgets + lines), frames)
        return elements + self._grouper.group(pixels, elements, zoom) + boxes

    def _icon_name(self, pixels: Pixels, widget: Element, lines: list[Element]) -> str:
        """A cross or a square can be read as a character. Among digits, it is one."""
        words = [line for line in lines if widget.box.contains(line.box.centre)]
        if words:
            around = widget.box.grown(2 * widget.box.width, 2 * widget.box.height)
            on_keypad = sum(len(line.text) == 1 and around.contains(line.box.centre) for line in lines) > 3
            is_glyph = words[0].text in ICON_LOOKALIKES and words[0].box.width < 1.5 * words[0].box.height
            if len(words) > 1 or on_keypad or not is_glyph:
                return ""
        box = widget.box.grown(4, 4) if widget.role == "icon" else widget.box
        return self._icons.name(pixels[box.slices])


def _read(line: Element, reading: Reading, pixels: Pixels) -> Element:
    text = reading.text if reading.confidence >= UNREADABLE else ""
    doubts = frozenset({"text"} if text and reading.confidence < SURE_TEXT else ())
    return replace(line, text=text, doubts=doubts, shade=int(np.median(pixels[line.box.slices].mean(axis=2))))
