"""Starts the caption worker on need, and remembers its answers by the picture's content."""

import hashlib
from collections import OrderedDict

from ...messages import tr
from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from ...system import extras
from ...system.worker_process import WorkerProcess
from .wording import sentence

REMEMBERED = 512
STOPPED = tr("Pictures are not described, since the caption model stopped. Memory may be short.")


def require_packages() -> None:
    if not extras.is_installed("captions"):
        raise A11ydError(
            tr(
                "Pictures are not described, since the packages for it are missing. {fix}",
                fix=extras.remedy("captions"),
            )
        )


def fingerprint(picture: Pixels) -> bytes:
    return hashlib.blake2b(repr(picture.shape).encode() + picture.tobytes(), digest_size=16).digest()


class Captioner:
    """Its calls block while the model works."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._worker = WorkerProcess(f"{__package__}.worker", STOPPED)
        self._captions: OrderedDict[bytes, str] = OrderedDict()

    def use(self, model: str) -> None:
        if model != self._model:
            self._model, self._captions = model, OrderedDict()

    def known(self, picture: Pixels) -> str | None:
        return self._captions.get(fingerprint(picture)) if self._model else ""

    def describe(self, picture: Pixels) -> str:
        """Takes seconds, unless the picture is known. Gives "" where the model wrote no whole sentence."""
        key = fingerprint(picture)
        if key not in self._captions:
            self._captions[key] = sentence(self._ask(picture))
            if len(self._captions) > REMEMBERED:
                self._captions.popitem(last=False)
        return self._captions[key]

    def answer(self, picture: Pixels, question: str) -> str:
        return " ".join(self._ask(picture, question).split())

    def rest(self, unless_busy: bool = False) -> None:
        """Ends the worker, to give its memory back. The next picture starts another."""
        if not (unless_busy and self._worker.is_busy):
            self._worker.rest()

    def _ask(self, picture: Pixels, question: str = "") -> str:
        if not self._model:
            raise A11ydError(tr("Captions are turned off in the settings."))
        require_packages()
        return str(self._worker.ask(self._model, picture, question))
