"""The speech process: words in, sound out. pyttsx3 would play through a file on the disk, and could not be stopped."""

import os
import threading

import pyttsx3

from ..messages import tr
from ..schema.errors import A11ydError
from ..system.worker_process import serve

PATIENCE = 5  # seconds


def sound(words: str, rate: int) -> bytes:
    try:
        engine = pyttsx3.init("espeak")
    except (OSError, RuntimeError):
        raise A11ydError(tr("a11yd has no voice of its own. Install the package espeak-ng.")) from None
    engine.setProperty("voice", os.environ.get("LANG", "").partition("_")[0])  # an unknown one is ignored
    engine.setProperty("rate", rate)
    finished = threading.Event()
    listener = engine.connect("finished-utterance", lambda **_: finished.set())
    with open(os.memfd_create("speech"), "rb") as memory:
        engine.save_to_file(words, f"/proc/self/fd/{memory.fileno()}")
        engine.runAndWait()
        finished.wait(PATIENCE)  # that call can return while eSpeak is still at work
        engine.disconnect(listener)
        return memory.read()


if __name__ == "__main__":
    serve(sound)
