"""The speech process: words in, sound out. pyttsx3 would play through a file on the disk, and could not be stopped."""

import os

import pyttsx3

from ..messages import tr
from ..schema.errors import A11ydError
from ..system.helpers import serve


def sound(words: str, rate: int) -> bytes:
    try:
        engine = pyttsx3.init("espeak")
    except (OSError, RuntimeError):
        raise A11ydError(tr("a11yd has no voice of its own. Install the package espeak-ng.")) from None
    engine.setProperty("voice", os.environ.get("LANG", "").partition("_")[0])  # an unknown one is ignored
    engine.setProperty("rate", rate)
    with open(os.memfd_create("speech"), "rb") as memory:
        engine.save_to_file(words, f"/proc/self/fd/{memory.fileno()}")
        engine.runAndWait()
        return memory.read()


if __name__ == "__main__":
    serve(sound)
