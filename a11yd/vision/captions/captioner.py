"""Starts the caption worker on need, and remembers its answers by the picture's content."""

import hashlib
import pickle
import sys
from collections import OrderedDict
from importlib.util import find_spec
from subprocess import DEVNULL, PIPE, Popen

from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from .wording import sentence

REMEMBERED = 512
HOW_TO_INSTALL = "Run make captions."
WORKER = [sys.executable, "-m", "a11yd.vision.captions.worker"]


def require_packages() -> None:
    if not (find_spec("transformers") and find_spec("torch")):
        raise A11ydError(f"Pictures are not described, since the packages for it are missing. {HOW_TO_INSTALL}")


def fingerprint(picture: Pixels) -> bytes:
    return hashlib.blake2b(repr(picture.shape).encode() + picture.tobytes(), digest_size=16).digest()


class Captioner:
    def __init__(self, model: str) -> None:
        self._model = model
        self._worker: Popen[bytes] | None = None
        self._captions: OrderedDict[bytes, str] = OrderedDict()

    def known(self, picture: Pixels) -> str | None:
        return self._captions.get(fingerprint(picture))

    def describe(self, picture: Pixels) -> str:
        """Takes seconds, unless the picture is known. Gives "" where the model wrote no whole sentence."""
        key = fingerprint(picture)
        if key not in self._captions:
            self._captions[key] = sentence(self._ask(picture))
            if len(self._captions) > REMEMBERED:
                self._captions.popitem(last=False)
        return self._captions[key]

    def rest(self) -> None:
        """Ends the worker, to give its memory back. The next picture starts another."""
        worker, self._worker = self._worker, None
        if worker:
            worker.kill()
            worker.wait()

    def _ask(self, picture: Pixels) -> str:
        require_packages()
        self._worker = worker = self._worker or Popen([*WORKER, self._model], stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(pickle.dumps(picture))
            worker.stdin.flush()
            answer: str | A11ydError = pickle.load(worker.stdout)
        except (EOFError, OSError):
            answer = A11ydError("Pictures are not described, since the caption model stopped. Memory may be short.")
        if isinstance(answer, A11ydError):
            self.rest()
            raise answer
        return answer
