"""How a handler is written.

A handler is a generator that changes the state and yields effects. `yield from` a job suspends it until that job has
ended, and gives the job's result or raises its error. So a click reads from top to bottom, though the core never waits.
"""

import math
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

T = TypeVar("T")


class Effect:
    """Something for the world outside the core to do."""


Steps: TypeAlias = Generator[Effect, Any, T]


class Job(Effect, Generic[T]):
    """An effect that takes time, and has a result."""

    def __iter__(self) -> Steps[T]:
        result: T = yield self
        return result


@dataclass(frozen=True, eq=False)
class Wait(Job[bool]):
    """Ends once a condition on the state holds, or the time is up. The result is whether it holds."""

    condition: Callable[[], object]
    seconds: float = math.inf


@dataclass(frozen=True, eq=False)
class Start(Effect):
    """Runs a handler beside this one, for as long as its owner is in the state."""

    steps: Steps[Any]
    owner: object = None  # the visit or the stay; with none, it runs to its end


def sleep(seconds: float) -> Steps[None]:
    yield from Wait(lambda: False, seconds)
