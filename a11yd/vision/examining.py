"""Looks closely at what the detector found: reads it, names it and measures it."""

from difflib import SequenceMatcher
from statistics import mean
from threading import Event

from ..messages import tr
from ..schema.bands import Bands
from ..schema.copying import replace
from ..schema.elements import LINE_ROLES, Element, Pixels
from . import mending
from .icons import IconNamer
from .knobs import with_pointers
from .phantoms import without_phantoms
from .read import Reader, Reading
from .shades import grey_of, middle
from .states import fill_of, strength_of, with_true_marks

SURE_TEXT = 0.85
UNREADABLE = 0.5
ICON_LOOKALIKES = {"", "x", "X", "×", "✕", "□", "口", "_", "三", "≡"}


class Examiner:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._icons = reader, IconNamer()

    def examine(
        self, pixels: Pixels, found: list[Element], neighbours: list[Element], abandoned: Event | None
    ) -> list[Element]:
        """`neighbours` have been examined before."""
        found = with_pointers(pixels, with_true_marks(pixels, found))
        lines = self.read(pixels, found, abandoned)
        all_lines, widgets, misread = Bands(lines + neighbours, LINE_ROLES), [], set[int]()
        for widget in (element for element in found if element.role not in LINE_ROLES):
            widget, words = replace(widget, strength=strength_of(pixels, widget)), all_lines.centred_in(widget.box)
            if widget.role == "progress":
                widget = replace(widget, fill=fill_of(pixels, widget.box))
            elif widget.role in ("button", "icon") and (name := self._icon_name(pixels, widget, words, all_lines)):
                misread.update(map(id, words))
                widget, words = replace(widget, text=name), []
            is_button = widget.role == "button"
            widgets.append(mending.hugging(pixels, widget, [word.box for word in words]) if is_button else widget)
        return without_phantoms(pixels, widgets + [line for line in lines if id(line) not in misread], neighbours)

    def read(
        self, pixels: Pixels, found: list[Element], abandoned: Event | None = None, closely: bool = False
    ) -> list[Element]:
        lines = [element for element in found if element.role in LINE_ROLES]
        readings = self._reader.read(pixels, [line.box for line in lines], abandoned, closely)
        return [_read(line, reading, pixels) for line, reading in zip(lines, readings, strict=True)]

    def share_still_read(self, pixels: Pixels, lines: list[Element]) -> float:
        readings = self._reader.read(pixels, [line.box for line in lines])
        pairs = zip(lines, readings, strict=True)
        return mean(SequenceMatcher(None, line.text, reading.text).ratio() > 0.8 for line, reading in pairs)

    def _icon_name(self, pixels: Pixels, widget: Element, words: list[Element], lines: Bands[Element]) -> str:
        """A cross or a square can be read as a character. Among digits, it is one."""
        if words:
            is_glyph = words[0].text in ICON_LOOKALIKES and words[0].box.width < 1.5 * words[0].box.height
            if len(words) > 1 or not is_glyph:
                return ""
            around = widget.box.grown(2 * widget.box.width, 2 * widget.box.height)
            if sum(len(line.text) == 1 for line in lines.centred_in(around)) > 3:
                return ""
        box = widget.box.grown(4, 4) if widget.role == "icon" else widget.box
        return self._icons.name(pixels[box.slices])


def _read(line: Element, reading: Reading, pixels: Pixels) -> Element:
    text, places = (reading.text, reading.places) if reading.confidence >= UNREADABLE else ("", ())
    doubts = frozenset({"text"} if text and reading.confidence < SURE_TEXT else ())
    if reading.unread_script:
        text, doubts = tr("unreadable"), frozenset({reading.unread_script})
    shade = int(middle(grey_of(pixels[line.box.slices]).ravel()))
    return replace(line, text=text, places=places, doubts=doubts, shade=shade, strength=strength_of(pixels, line))
