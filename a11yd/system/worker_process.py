"""A process of its own for a library that is large or can crash. Requests and answers go to and fro pickled."""

import os
import pickle
import sys
from collections.abc import Callable
from subprocess import DEVNULL, PIPE, Popen
from threading import Lock, Timer
from typing import Any

from ..schema.errors import A11ydError

LONGEST_ANSWER = 300  # seconds, with the loading of a model


class WorkerProcess:
    """It starts with the first request."""

    def __init__(self, module: str, if_stopped: str) -> None:
        self._command = [sys.executable, "-P", "-m", module]
        self._if_stopped, self._turn = if_stopped, Lock()
        self._process: Popen[bytes] | None = None

    @property
    def is_busy(self) -> bool:
        return self._turn.locked()

    def ask(self, *request: object) -> Any:
        """Starts the process on need, and waits for its answer. One that crashes or hangs gets one more try."""
        with self._turn:
            for _ in range(2):
                self._process = process = self._process or Popen(self._command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
                try:
                    return _exchange(process, request)
                except A11ydError:
                    self.rest()
                    raise
                except (EOFError, OSError, pickle.UnpicklingError):
                    if self._process is None:  # it was ended on purpose
                        break
                    self.rest()
            raise A11ydError(self._if_stopped)

    def rest(self) -> None:
        """Ends the process, to give its memory back."""
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()


def _exchange(process: "Popen[bytes]", request: object) -> Any:
    assert process.stdin and process.stdout
    deadline = Timer(LONGEST_ANSWER, process.kill)
    deadline.daemon = True
    deadline.start()
    try:
        process.stdin.write(pickle.dumps(request))
        process.stdin.flush()
        answer = pickle.load(process.stdout)
    finally:
        deadline.cancel()
    if isinstance(answer, A11ydError):
        raise answer
    return answer


def serve(answer: Callable[..., object]) -> None:
    """The helper's side. It ends when its input does."""
    with open(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # libraries print
        while True:
            try:
                request = pickle.load(sys.stdin.buffer)
            except EOFError:
                return
            try:
                answers.write(pickle.dumps(answer(*request)))
            except A11ydError as error:
                answers.write(pickle.dumps(error))
            answers.flush()
