"""Has EasyOCR read the scripts that the user has chosen, and says how to get the others read."""

import time
from collections.abc import Sequence

from ...messages import tr
from ...schema.errors import A11ydError
from ...schema.scripts import LANGUAGES, SCRIPTS
from ...system import extras
from ...system.worker_process import WorkerProcess
from ..colours import Grey

RETRY = 60  # seconds after a failure

_failures: dict[str, tuple[str, float]] = {}  # by script: the cause, and when


class EasyOcrClient:
    """Talks to the EasyOCR worker."""

    def __init__(self) -> None:
        if_stopped = tr("EasyOCR does not start. {fix}", fix=extras.remedy("languages"))
        self._worker = WorkerProcess(f"{__package__}.easyocr_worker", if_stopped)

    def read(self, script: str, lines: list[Grey], languages: Sequence[str]) -> list[tuple[str, float]] | None:
        """The text of each line and its confidence, or None if the script cannot be read."""
        has_just_failed = script in _failures and time.monotonic() - _failures[script][1] < RETRY
        if not (chosen := languages_of(script, languages)) or has_just_failed or not extras.is_installed("languages"):
            return None
        try:
            return list(self._worker.ask(chosen, lines))
        except A11ydError as error:
            _failures[script] = str(error), time.monotonic()
            return None


def languages_of(script: str, languages: Sequence[str]) -> tuple[str, ...]:
    return tuple(language for language in languages if LANGUAGES[language] == script)


def advice(script: str, languages: Sequence[str]) -> str:
    own, remedy = SCRIPTS[script], extras.remedy("languages")
    if not own.languages:
        fix = tr("a11yd has no reader for it.")
    elif not languages_of(script, languages):
        fix = tr(
            "To read it, set the language, such as {code}, in the settings. {fix}", code=own.languages[0], fix=remedy
        )
    else:
        fix = _failures[script][0] if script in _failures else tr("Reading it needs EasyOCR. {fix}", fix=remedy)
    return tr("There is unreadable {text}. {fix}", text=own.words, fix=fix)
