"""The commands that read more of a window than its focus, and change nothing in it."""

import asyncio

import pyperclip

from ..messages import tr, tr_count
from ..schema.errors import A11ydError
from ..schema.nodes import MASK, Node
from ..schema.roles import Doubt, Role, State
from ..tree.layout.plain_text import text_of
from ..tree.reading_order import rows
from ..tree.speech import descriptions
from ..tree.tracking.node_ids import topmost
from ..vision.captions.pictures import SMALLEST_SIDE
from .labelling import Item
from .surroundings import Surroundings

ACTIONS = ("read-window", "list-controls", "copy-item", "copy-window", "describe", "ask", "enlarge", "point")
MARGIN = 6  # pixels around what is enlarged


async def answer(around: Surroundings, action: str, text: str, item: Item) -> str:
    look, node = item
    scope = topmost(look.tree)
    match action:
        case "read-window":
            return descriptions.in_full(scope) or descriptions.summary(scope)
        case "list-controls":
            return descriptions.controls_of(scope) or tr("No controls were recognised.")
        case "copy-item":
            is_field = node.role in (Role.TEXTFIELD, Role.COMBOBOX, Role.SLIDER, Role.PROGRESS)
            return await _copy("" if State.PASSWORD in node.states else node.value if is_field else node.name)
        case "copy-window":
            return await _copy(text_of(scope))
        case "enlarge":
            return await _enlarged(around, item)
        case "point":
            around.clicker.hover(look, look.surface_of(node), (node.grip or node.box).centre, for_good=True)
            return tr("Pointer on {item}.", item=node.name or descriptions.described(node))
        case _:
            return await _guess(around, item, text)


async def _copy(text: str) -> str:
    if not text:
        return tr("There is no text to copy.")
    try:
        await asyncio.to_thread(pyperclip.copy, text)
    except pyperclip.PyperclipException:
        raise A11ydError(tr("Not copied. Install the package xclip.")) from None
    return tr_count("Copied {count} word.", "Copied {count} words.", len(text.split()))


async def _enlarged(around: Surroundings, item: Item) -> str:
    if any(State.PASSWORD in node.states or MASK in node.name for node in item.node.walk()):
        return tr("A password is not read out.")
    crop = item.look.picture_of(item.node, MARGIN)
    lines = await around.looker.add_details(lambda recogniser: recogniser.read_lines(crop, enlarged=True))
    words = " ".join(line.text for row in rows(lines) for line in row if line.text)
    if not words:
        return tr("Enlarged, it shows no text that a11yd can read.")
    doubts = frozenset[Doubt]().union(*(line.doubts for line in lines if line.text))
    return tr("Enlarged: {text}", text=descriptions.described(Node(Role.TEXT, item.node.box, words, doubts=doubts)))


async def _guess(around: Surroundings, item: Item, question: str) -> str:
    picture = next((part for part in (item.node, *item.node.parts) if part.role == Role.IMAGE), None)
    if picture is None:
        key = around.preferences.bindings.spoken("next-graphic")
        return tr("This is not a picture. {key} goes to the next one.", key=key)
    if min(picture.box[2:]) < SMALLEST_SIDE:
        return tr("This picture is too small to describe.")
    around.say(tr("Looking."))
    guess = await around.describer.answer(item.look.picture_of(picture), question)
    return tr("Guess: {guess}", guess=guess) if guess else tr("The model gave no answer.")
