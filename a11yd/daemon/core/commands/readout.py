"""The commands that read more of a window than its focus, and change nothing in it."""

from ....live.snapshot import Target
from ....messages import tr, tr_count
from ....schema.actions import Action
from ....schema.commands import Command
from ....schema.errors import A11ydError
from ....schema.nodes import MASK, Line, Node
from ....schema.roles import Doubt, Role, State
from ....tree.layout.plain_text import text_of
from ....tree.popups import topmost
from ....tree.speech import descriptions
from ....vision.captions.pictures import SMALLEST_SIDE
from ..model.effects import Say
from ..model.jobs import Copy, Describe, PointAt, ReadEnlarged
from ..model.state import DaemonState, Visit
from ..model.steps import Steps

ACTIONS = {
    Action.READ_WINDOW,
    Action.LIST_CONTROLS,
    Action.COPY_ITEM,
    Action.COPY_WINDOW,
    Action.DESCRIBE,
    Action.ASK,
    Action.ENLARGE,
    Action.POINT,
}
WITH_VALUES = (Role.TEXTFIELD, Role.COMBOBOX, Role.SLIDER, Role.PROGRESS)
MARGIN = 6  # pixels around what is enlarged


def read(state: DaemonState, visit: Visit, command: Command) -> Steps[None]:
    node = visit.focus or visit.cursor.node
    if visit.snapshot is None or node is None:
        raise A11ydError(tr("There is nothing here."))
    yield Say((yield from _answer(state, command, Target(visit.snapshot, node))))


def _answer(state: DaemonState, command: Command, target: Target) -> Steps[str]:
    node, scope = target.node, topmost(target.snapshot.tree)
    match command.action:
        case Action.READ_WINDOW:
            return descriptions.in_full(scope) or descriptions.summary(scope)
        case Action.LIST_CONTROLS:
            return descriptions.controls_of(scope) or tr("No controls were recognised.")
        case Action.COPY_ITEM:
            text = node.value if node.role in WITH_VALUES else node.name
            return (yield from _copy("" if State.PASSWORD in node.states else text))
        case Action.COPY_WINDOW:
            return (yield from _copy(text_of(scope)))
        case Action.ENLARGE:
            return (yield from _enlarged(target))
        case Action.POINT:
            yield from PointAt(target)
            return tr("Pointer on {item}.", item=node.name or descriptions.described(node))
        case _:
            return (yield from _guess(state, target, command.text))


def _copy(text: str) -> Steps[str]:
    if not text:
        return tr("There is no text to copy.")
    yield from Copy(text)
    return tr_count("Copied {count} word.", "Copied {count} words.", len(text.split()))


def _enlarged(target: Target) -> Steps[str]:
    if any(State.PASSWORD in node.states or MASK in node.name for node in target.node.walk()):
        return tr("A password is not read out.")
    found = yield from ReadEnlarged(target.snapshot.picture_of(target.node, MARGIN))
    if not found:
        return tr("Enlarged, it shows no text that a11yd can read.")
    text = Node(
        Role.TEXT,
        target.node.box,
        " ".join(line.text for line in found),
        lines=tuple(Line(line.text, line.box, unread_script=line.unread_script) for line in found),
        doubts=frozenset[Doubt]().union(*(line.doubts for line in found)),
    )
    return tr("Enlarged: {text}", text=descriptions.described(text))


def _guess(state: DaemonState, target: Target, question: str) -> Steps[str]:
    picture = next((part for part in (target.node, *target.node.parts) if part.role == Role.IMAGE), None)
    if picture is None:
        return tr("This is not a picture. {key} goes to the next one.", key=state.bindings.spoken(Action.NEXT_GRAPHIC))
    if min(picture.box[2:]) < SMALLEST_SIDE:
        return tr("This picture is too small to describe.")
    yield Say(tr("Looking."))
    guess = yield from Describe(target.snapshot.picture_of(picture), question)
    return tr("Guess: {guess}", guess=guess) if guess else tr("The model gave no answer.")
