"""Captures a window and recognises it, off the loop that serves the bus."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

import cv2

from ..desktop.protocol import Desktop
from ..schema.elements import Element, Pixels
from ..schema.geometry import Box
from ..schema.nodes import Node
from ..schema.windows import Window
from ..tree.build import build_window
from ..tree.identity import carried_over
from ..vision.captions.pictures import captioned
from ..vision.recognise import Recogniser, is_blank

CARET_WIDTH, CARET_HEIGHT = 3, 60


@dataclass(frozen=True)
class Frame:
    pixels: Pixels
    elements: list[Element]


@dataclass(frozen=True)
class Look:
    window: Window
    frames: dict[int, Frame]  # by surface
    tree: Node
    uncaptioned: list[Pixels]

    @property
    def is_blank(self) -> bool:
        return is_blank(self.frames[self.window.id].pixels)


def looks_the_same(before: Pixels, after: Pixels, tolerance: int = 0) -> bool:
    """The same pixels, but for a blinking caret."""
    if before.shape != after.shape:
        return False
    difference = cv2.threshold(cv2.absdiff(before, after).reshape(len(before), -1), tolerance, 1, cv2.THRESH_BINARY)[1]
    changed = Box(*cv2.boundingRect(difference))
    return changed.width <= 3 * CARET_WIDTH and changed.height <= CARET_HEIGHT


class Looker:
    def __init__(self, desktop: Desktop, recogniser: Recogniser, caption: Callable[[Pixels], str | None]) -> None:
        """`caption` gives None for a picture that has no caption yet."""
        self._desktop, self._recogniser, self._caption = desktop, recogniser, caption
        self._worker = ThreadPoolExecutor(1)

    async def look(self, window: Window, last: Look | None = None) -> Look:
        captures = [self._desktop.capture(surface) for surface in window.surfaces]
        abandoned = Event()
        try:
            return await asyncio.wrap_future(self._worker.submit(self._recognise, window, captures, last, abandoned))
        finally:
            abandoned.set()  # the next window must not wait for one that the user has left

    def _recognise(self, window: Window, captures: list[Pixels], last: Look | None, abandoned: Event) -> Look:
        frames = {}
        for index, (surface, pixels) in enumerate(zip(window.surfaces, captures, strict=True)):
            known = last.frames.get(surface.id) if last else None
            if known and known.pixels.shape == pixels.shape:
                # What a pop-up covers cannot be captured, so it is taken to be as it was.
                popups = window.surfaces[index + 1 :]
                pixels = pixels.copy() if popups else pixels
                for above in popups:
                    covered = above.box.moved(-surface.box.x, -surface.box.y).slices
                    pixels[covered] = known.pixels[covered]
                if looks_the_same(known.pixels, pixels):
                    frames[surface.id] = known
                    continue
            frames[surface.id] = Frame(pixels, self._recogniser.recognise(pixels, abandoned))
        is_unchanged = (
            last and window == last.window and all(frame is last.frames[key] for key, frame in frames.items())
        )
        if last and is_unchanged and all(self._caption(picture) is None for picture in last.uncaptioned):
            return last
        uncaptioned = []

        def caption(picture: Pixels) -> str:
            if (words := self._caption(picture)) is None:
                uncaptioned.append(picture)
            return words or ""

        tree = build_window(window, (captioned(frame.pixels, frame.elements, caption) for frame in frames.values()))
        return Look(window, frames, carried_over(last.tree, tree) if last else tree, uncaptioned)
