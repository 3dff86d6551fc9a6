import ast
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies
from PIL import Image, ImageDraw, ImageFont
from screens import any_elements, button, outline, tree, widget, words

import a11yd
from a11yd.daemon.core.model.prompt import Prompt
from a11yd.schema.actions import Action
from a11yd.schema.app_tree import AppNode
from a11yd.schema.geometry import Box
from a11yd.schema.keys import Key
from a11yd.schema.nodes import Node, Update
from a11yd.tree.browse.navigation import found, moved
from a11yd.tree.gaps import gaps_in
from a11yd.tree.layout.plain_text import plain_lines
from a11yd.tree.layout.right_to_left import mirrored, unmirrored
from a11yd.tree.speech.focus_speech import narrated
from a11yd.tree.speech.screen_kinds import kind_of
from a11yd.vision.detection.expanders import expander_before
from a11yd.vision.repairs.false_positives import without_false_letters
from a11yd.vision.repairs.knob_pointers import with_pointers
from a11yd.vision.text import easyocr_client
from a11yd.vision.text.reader import Reader
from a11yd.voice.speaker import PIECE, synthesiser

WHOLE = Box(0, 0, 800, 600)


def test_no_message_goes_round_gettext():
    sources = [file for file in Path(a11yd.__file__).parent.rglob("*.py") if file.parent.name != "demo"]
    calls = [node for file in sources for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, ast.Call)]
    spoken = [call.args[0] for call in calls if call.args and ast.unparse(call.func).endswith(("say", "A11ydError"))]
    assert len(spoken) > 80
    assert [words.value for words in spoken if isinstance(words, ast.Constant)] == []
    for call in (call for call in calls if ast.unparse(call.func) == "tr"):
        call.args[0].value.format(**{keyword.arg: 1 for keyword in call.keywords})


def test_right_to_left_text_is_read_from_the_right_and_keeps_its_places():
    root = tree(words("שם", 700, 20), widget("textfield", 500, 16, 180, 24), words("זכור", 660, 60),
                widget("checkbox", 694, 60), *button("שמור", 660, 100), *button("ביטול", 540, 100))  # fmt: skip
    assert outline(root) == [("text", "שם"), ("textfield", "שם"), ("checkbox", "זכור"), ("button", "שמור"),
                             ("button", "ביטול")]  # fmt: skip
    assert root.leaves()[2].grip.contains((700, 66))


@given(any_elements)
def test_mirroring_puts_each_thing_back_in_its_place(elements):
    plain = [element for element in elements if element.role != "thumb"]
    nodes = tuple(Node("text", element.box) for element in mirrored(plain, WHOLE))
    assert [node.box for node in unmirrored(Node("window", WHOLE, children=nodes), WHOLE).children] == [
        element.box for element in plain
    ]


@given(any_elements)
def test_right_reaches_every_word_of_plain_text_in_order(elements):
    root = plain_lines(tree(*elements))
    here, heard = moved(root, None, "first"), []
    while here:
        heard += [] if here.children else [here.name]
        here = moved(root, here, "right")
    assert heard == [word for line in root.children for word in line.name.split()]


def test_find_ignores_case_and_accents_and_wraps():
    root = tree(words("Résumé", 10, 10), words("Other", 300, 200))
    assert found(root, root.leaves()[-1], "RESUME", forwards=True).name == "Résumé"
    assert found(root, None, "absent", forwards=False) is None


def test_a_gap_is_a_canvas_but_not_what_lies_over_it_nor_text_nor_an_unread_part():
    def node(role, *box, **more):
        return AppNode(("", role), role, Box(*box), **more)

    parts = (node("drawing area", 0, 0, 400, 300), node("push button", 10, 10, 80, 30, is_read=False),
             node("panel", 400, 0, 200, 200, text="Hi"), node("filler", 0, 300, 400, 200, is_read=False))  # fmt: skip
    gaps = gaps_in(node("frame", *WHOLE, children=parts), WHOLE)
    assert gaps.areas == (Box(0, 0, 400, 300),)
    assert (gaps.show(Box(100, 100, 9, 9)), gaps.show(Box(20, 20, 9, 9))) == (True, False)


def test_the_kind_is_named_only_where_it_is_plain():
    login = [words("Password:", 10, 60), widget("textfield", 100, 56, 150, 24), *button("Sign in", 100, 110)]
    assert kind_of(tree(*login)) == "login"
    assert kind_of(tree(words("Delete these three files?", 10, 10), *button("Yes", 20, 80))) == "dialog"
    assert kind_of(tree(words("City:", 10, 60), *login[1:])) == ""


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [(("ab", 2), ("abc", 3), "c"), (("ab", 2), ("a", 1), "b"), (("ab\ncd", 1), ("ab\ncd", 4), "cd"),
     (("ab", 2), ("ab", 1), "b")],
)  # fmt: skip
@pytest.mark.parametrize("is_password", [False, True])
def test_the_own_voice_echoes_what_a_field_shows_but_never_a_password(old, new, said, is_password):
    states = frozenset({"password"} if is_password else ())
    before, after = (
        Update(Node("textfield", WHOLE, "", states, text, caret=at, id=1), (0, 0), 1) for text, at in (old, new)
    )
    assert narrated(before, after) == ("" if is_password else said)


@given(strategies.text("ab .,", max_size=900))
def test_the_own_voice_leaves_nothing_out(text):
    assert "".join(PIECE.findall(text)).replace(" ", "") == text.replace(" ", "")


def test_a_prompt_edits_its_line_and_takes_dead_keys():
    answers, prompt = [], Prompt(Action.LABEL)
    for name in ["a", "f", "x", "BackSpace", "dead_acute", "e", "Home", "BackSpace", "C", "Return"]:
        if (answer := prompt.typed(Key(True, name, text=name * (len(name) == 1), symbol_name=name))) is not None:
            answers.append(answer)
    assert answers == ["Café"]


@pytest.mark.parametrize(
    ("shapes", "is_expanded"),
    [([[(0, 0), (5, 5), (0, 10)]], False), ([[(0, 2), (10, 2), (5, 7)]], True), ([[(0, 5), (8, 5)]], True),
     ([[(0, 5), (8, 5)], [(4, 1), (4, 9)]], False), ([[(5, 0), (0, 5), (5, 10)]], None),
     ([[(0, 0), (9, 0), (9, 9), (0, 9)]], None), ([], None)],
)  # fmt: skip
def test_an_expander_is_an_arrow_or_a_sign(shapes, is_expanded):
    picture = Image.new("RGB", (160, 40), "white")
    for shape in shapes:
        ImageDraw.Draw(picture).polygon([(x + 30, y + 15) for x, y in shape], fill="black", outline="black")
    ImageDraw.Draw(picture).text((55, 12), "Videos", fill="black", font_size=14)
    expander = expander_before(np.asarray(picture), Box(55, 12, 50, 17))
    assert (expander and expander.is_expanded) == is_expanded


@pytest.mark.parametrize("share", [0.05, 0.3, 0.5, 0.8, None])
def test_a_knobs_value_is_where_its_pointer_is_and_uncertain_without_one(share):
    picture = Image.new("RGB", (320, 320), "#c0c0c0")
    ImageDraw.Draw(picture).ellipse((80, 80, 240, 240), fill="#606070")
    if share is not None:
        angle = np.radians(270 * (share - 0.5))
        ImageDraw.Draw(picture).line((160, 160, 160 + 75 * np.sin(angle), 160 - 75 * np.cos(angle)), "white", 7)
    (knob,) = tree(*with_pointers(np.asarray(picture.reduce(4)), [widget("slider", 18, 21, 42, 42)])).leaves()
    assert knob.doubts == {"value"} if share is None else abs(knob.position - 100 * share) <= 3


@pytest.mark.parametrize(("languages", "text", "unread"), [(("ko", "ru"), "as read", ""), (("ko",), "", "Cyrillic")])
def test_another_script_goes_to_easyocr_only_with_its_language(monkeypatch, languages, text, unread):
    monkeypatch.setattr(easyocr_client.extras, "is_installed", bool)
    monkeypatch.setattr(
        easyocr_client.WorkerProcess, "ask", lambda _, own, lines: [("as read", 0.9)] * (own == ("ru",))
    )
    picture = Image.new("RGB", (200, 40), "white")
    ImageDraw.Draw(picture).text((10, 10), "Открыть файл", "black", ImageFont.truetype("DejaVuSans.ttf", 14))
    reader = Reader(1)
    reader.languages = languages
    (reading,) = reader.read(np.asarray(picture), [Box(10, 10, 105, 17)])
    assert (reading.text, reading.unread_script) == (text, unread)


@pytest.mark.parametrize(("beside", "texts"), [("Edit", ["File", ""]), ("编辑", ["易 File", "日"])])
def test_an_icon_is_not_read_as_an_ideograph_unless_the_window_has_such_words(beside, texts):
    lines = without_false_letters([words("易 File", 0, 0), words("日", 90, 0), words(beside, 0, 40)])
    assert [line.text for line in lines[:2]] == texts


def test_the_own_voice_gives_the_whole_sound_of_a_long_sentence():
    voice, clause = synthesiser(), "In a window that your screen reader cannot read, press a key, "
    short, long = (len(voice.ask(clause * times, 200)) for times in (1, 6))
    voice.rest()
    assert long > 5 * short > 0
