"""Presses Tab round a window, and judges where the focus goes."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from itertools import pairwise

from ..messages import tr
from ..schema.atspi_names import AtspiRole, AtspiState
from ..schema.elements import Pixels
from ..schema.errors import A11ydError
from ..schema.geometry import Box
from ..vision.colours import difference
from .results import Outcome, Result, named, verdict
from .rules.structure import comes_before
from .screen import Entry, Screen

MOST_STOPS = 300
SETTLING = 0.25  # seconds, in which most themes fade a ring in
BLINKS = 4  # more captures, for a caret
LEAST_CHANGE, LEAST_PIXELS = 6, 6
CLAIMING = (AtspiRole.PAGE_TAB, AtspiRole.LIST_ITEM)  # in Qt, the current one reports the focus wherever that is
RING = 4  # pixels around a control


@dataclass
class TabWalk:
    """One round of one window."""

    screen: Screen
    press: Callable[[str], None]
    capture: Callable[[], Pixels]
    focused: Callable[[list[Entry]], Awaitable[Entry | None]]
    has_moved: Callable[[Entry], Awaitable[bool]]
    _has_scrolled: bool = False  # so that the boxes are out of date
    _stops: list[Entry] = field(default_factory=list)
    _trapped: list[Entry] = field(default_factory=list)
    _captures: dict[Entry, Pixels] = field(default_factory=dict)  # of the window, with the focus on each

    async def results(self) -> AsyncIterator[Result]:
        self._candidates = list(filter(_may_be_a_stop, self.screen.entries))
        self._candidates.sort(key=lambda entry: (entry.role in CLAIMING, -entry.order))
        here, stops, lost = await self.focused(self._candidates), self._stops, 0
        stops += filter(None, [here])
        for _ in range(MOST_STOPS):
            here = await self._step(_forwards(here))
            if here is None:  # on something that the tree does not show
                if (lost := lost + 1) > len(self._candidates) + 5:
                    break
                continue
            if here.role in CLAIMING and here in stops[1:] and (lost := lost + 1) < len(self._candidates) + 5:
                continue
            if here in stops and self._is_cut_off(loop := stops[stops.index(here) :]):
                way_out = None if here.role in CLAIMING else await self._step("Control_L+Tab")
                if way_out is None or way_out in loop:
                    yield await self._trap(loop)
                    break
                here = way_out
            self._has_scrolled = self._has_scrolled or await self.has_moved(here)
            self._captures[here] = await self._capture_with_focus(here)
            if here in stops:
                break
            stops.append(here)
        else:
            raise A11ydError(tr("The Tab walk did not come round in {count} stops.", count=MOST_STOPS))
        if not stops and any(entry.is_enabled and entry in self.screen.controls for entry in self._candidates):
            raise A11ydError(tr("The Tab walk found no focus. The app may not report it."))
        for result in (*self._order(here), *self._visibility()):
            yield result

    async def _step(self, chord: str) -> Entry | None:
        self.press(chord)
        await asyncio.sleep(SETTLING)
        return await self.focused(self._candidates)

    async def _capture_with_focus(self, entry: Entry) -> Pixels:
        pixels = self.capture()
        for _ in range(BLINKS * (AtspiState.EDITABLE in entry.node.states)):
            if _differs(pixels, self.screen.pixels, entry.box):
                break
            await asyncio.sleep(SETTLING)
            pixels = self.capture()
        return pixels

    def _is_cut_off(self, loop: list[Entry]) -> bool:
        """A loop that leaves out where the walk began, or one stop where there are more."""
        others = [
            entry for entry in self.screen.controls if AtspiState.FOCUSABLE in entry.node.states and entry.is_enabled
        ]
        others = [
            entry
            for entry in others
            if entry.role != AtspiRole.RADIO_BUTTON and not entry.is_within(AtspiRole.TOOL_BAR)
        ]
        is_alone = len(loop) == 1 and any(entry not in loop for entry in others)  # the arrows reach those left out
        return len(loop) < len(self._stops) or is_alone

    async def _trap(self, loop: list[Entry]) -> Result:
        self._trapped = loop
        if _forwards(loop[0]) != "Tab":
            message = tr("Control Tab does not leave it. Tab was not tried, since it could type.")
            return Result("keyboard-trap", Outcome.INCOMPLETE, loop[0], message)
        backwards = [await self._step("Shift_L+Tab") for _ in loop]
        if any(stop.role in CLAIMING or stop not in self.screen.controls for stop in loop):
            return Result("keyboard-trap", Outcome.INCOMPLETE, loop[0], tr("It still reports the focus after Tab."))
        if all(stop in loop for stop in backwards):
            return Result(
                "keyboard-trap", Outcome.VIOLATION, loop[0], tr("Tab, Shift Tab and Control Tab do not leave it.")
            )
        return Result("keyboard-trap", Outcome.INCOMPLETE, loop[0], tr("Only Shift Tab leaves it."))

    def _order(self, last: Entry | None) -> list[Result]:
        stops = self._stops
        is_round = bool(stops) and last is stops[0]
        moves = list(pairwise([*stops, *stops[: is_round and len(stops) > 1]]))
        back = [move for move in moves if comes_before(move[1].box, move[0].box)]
        # Going round takes one move back: the longest.
        wrap = max(moves, key=lambda move: (move[0].box.y - move[1].box.y, move[0].box.x - move[1].box.x), default=None)
        has_wrapped = is_round or (wrap is not None and wrap[1].box.y <= min(stop.box.y for stop in stops) + RING)
        results = []
        for move in moves:
            before, after = move
            is_wrong = move in back and not (has_wrapped and move is wrap)
            # Platforms differ in the order of a dialog's buttons, and a tab's page may come before its bar.
            is_sure = not before.box.level_with(after.box) and not after.role.startswith("page tab")
            is_sure = is_sure and not 0 < len(after.node.name) <= 2  # a keypad may go by its numbers
            message = tr("Tab goes back to it from {other}.", other=named(before))
            results.append(Result("focus-order", verdict(is_wrong, is_sure and not self._has_scrolled), after, message))
        return results + [Result("keyboard-trap", Outcome.PASS, stop) for stop in stops if stop not in self._trapped]

    def _visibility(self) -> list[Result]:
        results = []
        for entry, pixels in self._captures.items():
            others = [own for other, own in self._captures.items() if other is not entry]
            box = entry.box.grown(RING, RING)
            if others and entry.is_shown:
                # Against most of the other captures, since a neighbour's ring may reach in.
                is_seen = 2 * sum(_differs(pixels, other, box) for other in others) > len(others)
                # A list shows its focus on a row, and an empty one has none. A default button has the mark already.
                is_sure = (
                    entry in self.screen.controls
                    and not {AtspiState.MULTI_LINE, AtspiState.IS_DEFAULT} & entry.node.states
                )
                message = tr("It looks the same with the focus as without.")
                results.append(
                    Result("invisible-focus", verdict(not is_seen, is_sure and not self._has_scrolled), entry, message)
                )
        return results


def _may_be_a_stop(entry: Entry) -> bool:
    """A table's cells share its stop."""
    is_cell = entry.is_within(AtspiRole.TABLE, AtspiRole.TREE_TABLE, AtspiRole.TREE)
    return (AtspiState.FOCUSABLE in entry.node.states or entry.role == AtspiRole.COMBO_BOX) and not is_cell


def _forwards(entry: Entry | None) -> str:
    """Tab would be typed into a text area."""
    is_text_area = entry is not None and (
        {AtspiState.MULTI_LINE, AtspiState.EDITABLE} <= entry.node.states or entry.role == AtspiRole.TERMINAL
    )
    return "Control_L+Tab" if is_text_area else "Tab"


def _differs(first: Pixels, second: Pixels, box: Box) -> bool:
    if first.shape != second.shape or not first[box.slices].size:
        return True
    return bool((difference(first[box.slices], second[box.slices]) > LEAST_CHANGE).sum() >= LEAST_PIXELS)
