"""Runs the handlers. It is the one owner of the state."""

import math
from collections import deque
from dataclasses import dataclass
from typing import Any

from ...messages import tr
from ...schema.errors import A11ydError
from .handlers import handle, recover
from .model.effects import Cancel, Reply, ReportFault, Say, WakeAt
from .model.events import Event, JobEnded, Query
from .model.state import DaemonState
from .model.steps import Effect, Job, Start, Steps, Wait
from .outputs import outputs


@dataclass(eq=False)
class Task:
    """A handler that has begun and not ended."""

    steps: Steps[Any]
    owner: object = None
    query: Query | None = None
    job: Job[Any] | None = None  # that it waits for
    deadline: float = math.inf


class Core:
    """Takes one event at a time, and returns the effects in the order in which they are to be performed."""

    def __init__(self, state: DaemonState) -> None:
        self.state = state
        self._waiting: list[Task] = []
        self._new: deque[Task] = deque()
        self._outputs: dict[type[Effect], Effect] = {}
        self._effects: list[Effect] = []
        self._replies: list[Reply] = []

    def handle(self, event: Event, now: float) -> list[Effect]:
        self.state.now = max(now, self.state.now)
        if not isinstance(event, JobEnded):
            self._advance(Task(handle(self.state, event), query=event if isinstance(event, Query) else None))
        elif task := next((task for task in self._waiting if task.job is event.job), None):
            self._waiting.remove(task)
            self._advance(task, event.result, event.error)
        while self._advance_another():
            pass
        self._emit_outputs()
        self._emit_if_changed(WakeAt(min((task.deadline for task in self._waiting), default=math.inf)))
        # Replies come last, so that the plan that a key leads to is in force before the next key is let through.
        effects, self._effects, self._replies = [*self._effects, *self._replies], [], []
        return effects

    def _advance_another(self) -> bool:
        """Returns whether any task could go on."""
        for orphan in [task for task in self._waiting if not self._is_owned(task)]:
            self._waiting.remove(orphan)
            orphan.steps.close()
            if orphan.job and not isinstance(orphan.job, Wait):
                self._effects.append(Cancel(orphan.job))
        if self._new:
            self._advance(self._new.popleft())
            return True
        for task in self._waiting:
            if isinstance(task.job, Wait) and ((holds := task.job.condition()) or self.state.now >= task.deadline):
                self._waiting.remove(task)
                self._advance(task, bool(holds))
                return True
        return False

    def _is_owned(self, task: Task) -> bool:
        return task.owner is None or task.owner is self.state.visit or task.owner is self.state.stay

    def _advance(self, task: Task, result: object = None, error: Exception | None = None) -> None:
        """Runs a task until it waits or ends."""
        if not self._is_owned(task):
            return
        try:
            effect = task.steps.throw(error) if error else task.steps.send(result)
            while not isinstance(effect, Job):
                self._emit(effect)
                effect = next(task.steps)
        except StopIteration as end:
            if task.query:
                self._replies.append(Reply(task.query, end.value))
        except A11ydError as failure:
            self._refuse(task, failure)
        except Exception as fault:
            self._effects.append(ReportFault(fault))
            self._new.append(Task(recover(self.state)))
            if task.query:
                self._refuse(task, A11ydError(tr("That failed because of an error in a11yd.")))
        else:
            task.job, task.deadline = effect, self.state.now + effect.seconds if isinstance(effect, Wait) else math.inf
            self._waiting.append(task)
            if not isinstance(effect, Wait) and self._is_owned(task):
                self._emit(effect)

    def _refuse(self, task: Task, error: A11ydError) -> None:
        if task.query:
            self._replies.append(Reply(task.query, error=error))
        else:
            self._emit(Say(str(error)))

    def _emit(self, effect: Effect) -> None:
        if isinstance(effect, Start):
            self._new.append(Task(effect.steps, effect.owner))
            return
        self._emit_outputs()  # so that words about a window come after its tree
        self._effects.append(effect)

    def _emit_outputs(self) -> None:
        for output in outputs(self.state):
            self._emit_if_changed(output)

    def _emit_if_changed(self, output: Effect) -> None:
        if self._outputs.get(type(output)) != output:
            self._outputs[type(output)] = output
            self._effects.append(output)
