"""Speaks one message after another, until it is hushed."""

import asyncio
import contextlib
import re
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections import deque
from collections.abc import Callable

from ..messages import tr
from ..schema.errors import A11ydError
from ..system.worker_process import WorkerProcess

PLAYER = ("aplay", "--quiet", "-")
PIECE = re.compile(r"\S.{0,200}[.!?,:](?=\s|$)|\S.{0,200}(?=\s|$)|\S.{0,200}")  # so that a long text begins at once


def synthesiser() -> WorkerProcess:
    return WorkerProcess(f"{__package__}.worker", tr("a11yd's own voice has stopped."))


class Speaker:
    """The own voice's queue."""

    def __init__(self) -> None:
        self._synthesiser = synthesiser()
        self._waiting: deque[tuple[str, int]] = deque()
        self._work = asyncio.Event()
        self._hushes = 0
        self._player: Process | None = None

    @property
    def is_speaking(self) -> bool:
        return self._work.is_set()

    def say(self, message: str, rate: int) -> None:
        self._waiting.extend((piece, rate) for piece in PIECE.findall(" ".join(message.split())))
        self._work.set()

    def hush(self) -> None:
        self._waiting.clear()
        self._hushes += 1
        if self._player:
            with contextlib.suppress(ProcessLookupError):
                self._player.kill()

    async def run(self, on_change: Callable[[], None], complain: Callable[[str], None]) -> None:
        complaint = ""
        try:
            while await self._work.wait():
                on_change()
                try:
                    while self._waiting:
                        await self._speak(*self._waiting.popleft())
                except A11ydError as error:
                    if complaint != str(error):
                        complain(complaint := str(error))
                    self._waiting.clear()
                self._work.clear()
                on_change()
        finally:
            self.hush()
            self._synthesiser.rest()

    async def _speak(self, words: str, rate: int) -> None:
        hushes = self._hushes
        sound = await asyncio.to_thread(self._synthesiser.ask, words, rate)
        if hushes != self._hushes:
            return
        try:
            self._player = player = await asyncio.create_subprocess_exec(*PLAYER, stdin=PIPE, stderr=DEVNULL)
        except FileNotFoundError:
            raise A11ydError(tr("a11yd cannot play its own voice. Install the package alsa-utils.")) from None
        await player.communicate(sound if hushes == self._hushes else b"")
        self._player = None
        if player.returncode and hushes == self._hushes:
            raise A11ydError(tr("a11yd cannot play its own voice: aplay finds no sound output."))
