"""Reads files with one tool, and prints the seconds since its models were loaded: `python -m benchmarks.readers`."""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path


def load(tool: str) -> Callable[[str], object]:
    if tool == "RapidOCR":
        import rapidocr

        return partial(rapidocr.RapidOCR())
    if tool == "EasyOCR":
        import easyocr

        return partial(easyocr.Reader(["en"], gpu=False).readtext)
    from a11yd.schema.geometry import Box
    from a11yd.tree.layout.builder import build
    from a11yd.vision import image_files
    from a11yd.vision.recogniser import Recogniser

    def scan(file: str) -> object:
        pixels = image_files.load(Path(file))
        return build(recogniser.recognise(pixels).elements, Box.of(pixels.shape))

    recogniser = Recogniser()
    return scan


if __name__ == "__main__":
    reader, began = load(sys.argv[1]), time.perf_counter()
    for name in sys.argv[2:]:
        reader(name)
    print(time.perf_counter() - began)
