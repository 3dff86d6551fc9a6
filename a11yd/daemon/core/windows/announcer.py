"""Chooses when to announce: once the window has settled, and not while a command speaks for itself."""

import math

from ....schema.keys import ANSWER_TIME, Key
from ....tree.tracking.focus import id_of
from ..model.change_filter import Cause, cause_of
from ..model.effects import Say
from ..model.state import DaemonState, Visit, sleep_until
from ..model.steps import Steps, T

SETTLED = 0.2  # seconds without a change
LONGEST_WAIT = 1.0


def run(state: DaemonState, visit: Visit) -> Steps[None]:
    while True:
        yield from sleep_until(state, lambda: visit.news.due)
        yield from _announce(state, visit)


def note_key(state: DaemonState, visit: Visit, key: Key) -> Steps[None]:
    news = visit.news
    if not key.is_modifier:
        if cause_of(key) != news.cause:
            yield from _announce(state, visit)
        news.key_cause, news.key_at = cause_of(key), state.now


def note_change(state: DaemonState, visit: Visit, is_prompted: bool) -> None:
    news, now = visit.news, state.now
    if is_prompted:  # a slow answer is still an answer
        news.key_at = now
    if news.due == math.inf:
        news.cause, news.latest = Cause.APP, now + LONGEST_WAIT
    if now - news.key_at < ANSWER_TIME:
        news.cause = news.key_cause
    if not news.is_hushed:
        news.due = min(now + SETTLED, news.latest)


def hushed(state: DaemonState, visit: Visit, steps: Steps[T]) -> Steps[T]:
    """Runs steps that speak for themselves."""
    yield from _announce(state, visit)
    visit.news.is_hushed = True
    try:
        return (yield from steps)
    finally:
        visit.news.is_hushed, visit.news.filter.told = False, visit.cursor.tree


def _announce(state: DaemonState, visit: Visit) -> Steps[None]:
    news = visit.news
    if news.due == math.inf:
        return
    news.due = math.inf
    words = news.filter.news(visit.cursor.tree, news.cause, id_of(visit.focus), state.now)
    if words and (news.cause != Cause.APP or state.profile(visit.app).live_text):
        yield Say(words)
