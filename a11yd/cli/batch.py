"""Scans image files, one on each core."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import cv2

from ..schema.elements import Element, Pixels, is_blank
from ..schema.geometry import Box
from ..schema.nodes import Node
from ..schema.roles import Role
from ..tree.layout.builder import build
from ..vision import image_files, runtime
from ..vision.captions.pictures import captioned
from ..vision.recogniser import Recogniser
from .streams import libraries_silenced

AHEAD = 4  # files for each core, whose results may wait their turn

Caption = Callable[[Pixels], str]
_recogniser = cache(Recogniser)


class Scan(NamedTuple):
    """The result for one image."""

    tree: Node
    is_blank: bool
    pixels: Pixels | None
    zoom: float = 1


def scans(
    files: tuple[Path, ...], caption: Caption | None, languages: tuple[str, ...], keep_pixels: bool
) -> Iterator[Callable[[], Scan]]:
    """For each file in turn, a function that gives its scan or raises its error."""
    workers = min(runtime.cores(), len(files))
    job = partial(
        _scan,
        threads=runtime.cores() // workers,
        languages=languages,
        may_caption=bool(caption),
        keep_pixels=keep_pixels,
    )
    if workers == 1:
        yield from (partial(_finished, partial(job, file), caption) for file in files)
        return
    # Forked before any model is loaded, so that the imports are paid for once.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker) as pool:
        waiting: deque[Future[tuple[Scan, list[Element]]]] = deque()
        for file in files:
            waiting.append(pool.submit(job, file))
            if len(waiting) > AHEAD * workers:
                yield partial(_finished, waiting.popleft().result, caption)
        yield from (partial(_finished, future.result, caption) for future in waiting)


def _start_worker() -> None:
    cv2.setNumThreads(1)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # or Control C prints a traceback from each


def _scan(
    file: Path, threads: int, languages: tuple[str, ...], may_caption: bool, keep_pixels: bool
) -> tuple[Scan, list[Element]]:
    """With the elements, if there are pictures to caption. One model does that for all the workers."""
    with libraries_silenced():
        pixels = image_files.load(file)
    _recogniser(threads).reader.languages = languages
    recognition = _recogniser(threads).recognise(pixels)
    elements = recognition.elements
    has_pictures = may_caption and any(element.role == Role.IMAGE for element in elements)
    scan = Scan(
        build(elements, Box.of(pixels.shape)),
        is_blank(pixels),
        pixels if keep_pixels or has_pictures else None,
        recognition.zoom,
    )
    return scan, elements if has_pictures else []


def _finished(result: Callable[[], tuple[Scan, list[Element]]], caption: Caption | None) -> Scan:
    scan, elements = result()
    if not (elements and caption) or scan.pixels is None:
        return scan
    return scan._replace(tree=build(captioned(scan.pixels, elements, caption), scan.tree.box))
