"""Seeded random sessions of keys, repeats, pop-ups, redraws, stalls and delays, and what must hold in all of them."""

import random
from dataclasses import replace

import pytest
from simulation.apps import App
from simulation.user import PAUSE, TOGGLE, browsing, down, tap, up

from a11yd.daemon.core.model import events
from a11yd.daemon.core.model.bindings import EDITING, GUARDED, Mode
from a11yd.daemon.core.model.browse_cursor import REACTION
from a11yd.schema.keys import LEASE, KeyPlan
from a11yd.schema.roles import Role

SEEDS, STEPS = 150, 50
FIRST_LETTER = 0x4E00  # each typed character is another, so that it can be traced
FOR_A_FIELD = {Mode.ENTERING, Mode.AT_FIELD, *EDITING}


class Session:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.world = browsing(
            delay=lambda usual: usual * chance.choice([0.2, 1, 1, 1, 3, 12]),
            takes_focus=lambda: chance.random() < 0.85,
        )
        self.form, self.letters, self.names = self.world.app, 0, 0
        self.pop_ups, self.focus_moves, self.plans = [], [], []
        self.world.after_each_event = self.note_plan
        moves = [self.move] * 5 + [self.activate] * 4 + [self.type] * 4 + [self.hold, self.rename] * 2
        moves += [self.pop_up, self.move_focus, self.stall, self.toggle, self.pause, self.lock]
        for _ in range(STEPS):
            chance.choice(moves)()
            self.world.wait(chance.choice([0, 0.02, 0.1, 0.4, 0.7, 1.5]))
        self.world.wait(20)

    def note_plan(self):
        state = self.world.state
        if state.is_paused or state.is_locked:
            self.plans.append((state.is_locked, self.world.plan))

    def move(self):
        tap(self.world, self.chance.choice(["Tab", "Tab", "Shift+Tab", "Down", "Up", "Home"]))

    def activate(self):
        tap(self.world, "Return", seconds=self.chance.choice([0.01, 0.08]))

    def hold(self):
        key = down(self.chance.choice(["Return", "Return", "Down"]))
        self.world.key(key)
        for _ in range(self.chance.randrange(12)):
            self.world.wait(0.04)
            if self.chance.random() < 0.1:
                self.rename()
            self.world.key(replace(key, repeat=True))
        self.world.key(up(key.name))

    def type(self):
        """Some of these are browse keys too."""
        for _ in range(self.chance.randint(1, 5)):
            self.letters += 1
            tap(self.world, self.chance.choice("beq"), chr(FIRST_LETTER + self.letters), 0.02)
            self.world.wait(self.chance.choice([0, 0.08]))

    def rename(self):
        self.names += 1
        app = self.world.app
        app.change(self.chance.choice(app.of_role(Role.BUTTON)), name=f"Step {'i' * self.names}x")
        self.world.redraw()

    def pop_up(self):
        world = self.world
        while world.state.window != world.app.window:
            world.wait(0.01)
        app = App.question(len(self.pop_ups) + 2, self.chance.choice(["shop", "other"]))
        self.pop_ups.append((world.now, world.state.key_mode, app := app if world.app is self.form else self.form))
        world.show(app)
        if self.chance.random() < 0.7:
            world.wait(self.chance.uniform(0, 0.2))
            self.activate()

    def move_focus(self):
        self.form.give_focus(self.chance.choice(self.form.of_role(Role.TEXTFIELD)))
        self.world.redraw()
        self.focus_moves.append(self.world.now)

    def stall(self):
        world = self.world
        world.wait(0.01)
        world.now += 2 * LEASE
        world.key(replace(down("Return"), is_late=True))
        world.key(replace(up("Return"), is_late=True))
        world.post(events.StallEnded())

    def toggle(self):
        tap(self.world, TOGGLE)
        if self.world.state.key_mode == Mode.APP and self.chance.random() < 0.7:
            self.type()
            tap(self.world, TOGGLE)

    def pause(self):
        tap(self.world, PAUSE)
        self.type()
        tap(self.world, PAUSE)

    def lock(self):
        self.world.post(events.LockChanged(True))
        self.world.wait(0.3)
        self.world.post(events.LockChanged(False))


@pytest.fixture(scope="module")
def sessions():
    return {seed: Session(seed) for seed in range(SEEDS)}


def presses_of_buttons(world):
    """Each click with the last Enter before it that was pressed on that button, under that name, and is not used up."""
    unused = [press for press in world.presses if press.key.name == "Return"]
    unused = [press for press in unused if press.focus and not (press.key.repeat or press.key.is_late)]
    for click in (click for click in world.clicks if click.node.role == Role.BUTTON):
        meant = [press for press in unused if press.at <= click.at and press.focus.id == click.node.id]
        press = next((press for press in reversed(meant) if press.focus.name == click.node.name), None)
        yield click, press
        if press:
            unused.remove(press)


def test_the_sessions_get_things_done(sessions):
    worlds = [session.world for session in sessions.values()]
    assert sum(click.node.role == Role.BUTTON for world in worlds for click in world.clicks) > 2 * SEEDS
    assert sum(bool(typed.field) for world in worlds for typed in world.deliveries) > 4 * SEEDS
    assert sum(key.pressed and bool(key.text) for world in worlds for key in world.told) > SEEDS


def test_each_click_has_a_press_of_its_own_on_what_had_been_spoken(sessions):
    for seed, session in sessions.items():
        assert [click for click, press in presses_of_buttons(session.world) if press is None] == [], seed


def test_a_window_that_pops_up_over_browse_mode_gets_no_key_before_it_could_be_heard(sessions):
    for seed, session in sessions.items():
        world = session.world
        for at, mode, app in session.pop_ups:
            keys = [own.key for own in world.deliveries if own.app is app and at <= own.at < at + REACTION]
            clicks = [own for own in world.clicks if app.root.find(own.node.id) and at <= own.at < at + REACTION]
            was_switched = any(at - 1.5 < press.at <= at and press.key.modifiers - {"Shift"} for press in world.presses)
            enters = [key for key in keys if key.name == "Return" and not key.is_late]
            assert not clicks and (mode not in GUARDED or was_switched or not enters), (seed, at)


def test_typed_keys_arrive_once_and_in_order(sessions):
    for seed, session in sessions.items():
        letters = [typed.key.text for typed in session.world.deliveries if typed.key.is_typing]
        assert letters == sorted(set(letters)), seed


def test_a_key_for_a_field_arrives_or_its_loss_is_spoken(sessions):
    for seed, session in sessions.items():
        world = session.world
        arrived = {typed.key.text for typed in world.deliveries}
        told_at = [at for at, words in world.said if "not typed" in words.lower()]
        for press in world.presses:
            if press.key.is_typing and press.mode in FOR_A_FIELD and press.key.text not in arrived:
                assert any(press.at <= at < press.at + 9 for at in told_at), (seed, press)


def test_a_key_that_was_kept_for_a_field_goes_to_no_other(sessions):
    """Unless the app itself moves the focus meanwhile, or a Tab comes first."""
    for seed, session in sessions.items():
        world = session.world
        fields = {typed.key.text: typed for typed in world.deliveries}
        for press in world.presses:
            if press.key.is_typing and press.mode == Mode.ENTERING and (typed := fields.get(press.key.text)):
                has_tabbed = any(own.key.name == "Tab" and press.at - 9 < own.at <= press.at for own in world.presses)
                has_moved = any(press.at - 3 < at <= typed.at for at in session.focus_moves)
                is_overruled = any("no caret seen" in words for _, words in world.said)
                assert has_tabbed or has_moved or is_overruled or typed.field.id == press.focus.id, (seed, press)


def test_no_masked_character_is_spoken(sessions):
    for seed, session in sessions.items():
        world = session.world
        secret = {typed.key.text for typed in world.deliveries if typed.field and typed.field.id in typed.app.masked}
        spoken = "".join([*(key.text for key in world.told), *(words for _, words in world.said)])
        assert not secret & set(spoken), seed


def test_no_key_is_held_while_locked_and_only_the_resume_key_while_paused(sessions):
    for seed, session in sessions.items():
        for is_locked, plan in session.plans:
            assert replace(plan, window=None) == KeyPlan(chords=frozenset() if is_locked else {PAUSE}), seed


def test_each_key_is_judged_in_time_and_nothing_is_left_waiting(sessions):
    for seed, session in sessions.items():
        world = session.world
        assert all(press.answered_at - press.at < LEASE for press in world.presses if press.key.held_back), seed
        assert world.faults == [], seed
        assert world.state.key_mode not in (Mode.ENTERING, Mode.ARRIVING), seed
        assert world.state.visit is None or not world.state.visit.orders, seed
