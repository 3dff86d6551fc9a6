import asyncio

import numpy as np
import pytest
from hypothesis import given, strategies
from screens import button, widget, words

from a11yd.daemon.io import caption_queue
from a11yd.schema.errors import A11ydError
from a11yd.vision.captions.pictures import captioned
from a11yd.vision.captions.wording import sentence

BUSY = np.random.default_rng(0).integers(0, 40, (200, 300, 3), np.uint8)


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("In this image we can see a dog on a beach. In the background there", "A dog on a beach."),
        (" a dog a dog on a beach.", "A dog on a beach."),
        ("a table with cups, plates, cups, plates, cups", "A table with cups, plates."),
        ("a man riding a horse and a woman holding a", "A man riding a horse."),
        ("a man riding on the back of a", ""),
        ('a sign that says "Stop." It is red.', 'A sign that says "Stop".'),
        ("a bottle of 1.5 litres.", "A bottle of 1.5 litres."),
        (" that there is a sign on a pole.", "A sign on a pole."),
        ("", ""),
    ],
)
def test_a_caption_is_one_whole_sentence(written, spoken):
    assert sentence(written) == spoken


@given(strategies.lists(strategies.sampled_from(["a", "dog", "and", "with", ",", ".", "there is", "\n", '"'])))
def test_any_words_give_one_sentence_or_none(parts):
    spoken = sentence(" ".join(parts))
    assert spoken == "" or (spoken.endswith(".") and ". " not in spoken and "\n" not in spoken)


@pytest.mark.parametrize(
    ("pixels", "on_it", "is_captioned"),
    [
        (BUSY, [], True),
        (np.full_like(BUSY, 200), [], False),
        (np.broadcast_to(np.linspace(0, 255, 300, dtype=np.uint8)[:, None], BUSY.shape), [], False),
        (BUSY, [words("x" * 40, 0, 20 * row) for row in range(8)], False),
        (BUSY, [part for row in range(3) for part in button("Play", 20, 20 + 40 * row)], False),
    ],
    ids=["picture", "blank", "gradient", "text", "backdrop"],
)
def test_only_pictures_are_captioned(pixels, on_it, is_captioned):
    elements = captioned(pixels, [widget("image", 0, 0, 300, 200), *on_it], lambda _: "A guess.")
    assert [element.text == "A guess." for element in elements] == [is_captioned] + [False] * len(on_it)


class FakeCaptioner:
    def __init__(self, error=None):
        self.asked, self.rests, self.error = [], 0, error

    def describe(self, picture):
        self.asked.append(int(picture[0, 0, 0]))
        if self.error:
            raise self.error

    def rest(self, unless_busy=False):
        self.rests += 1


def show(monkeypatch, captioner, frames):
    """Shows each frame for less time than makes it steady, and the last until the worker is idle."""
    monkeypatch.setattr(caption_queue, "STEADY", 0.2)
    monkeypatch.setattr(caption_queue, "IDLE", 0.3)
    said = []

    async def play():
        describer = caption_queue.CaptionQueue(captioner)
        task = asyncio.create_task(describer.run(lambda: None, said.append))
        for frame in frames:
            describer.want({bytes([frame]): np.full((2, 2, 3), frame, np.uint8)})
            await asyncio.sleep(0.02)
        while not captioner.rests:
            await asyncio.sleep(0.02)
        task.cancel()

    asyncio.run(asyncio.wait_for(play(), 20))
    return said


def test_a_video_is_captioned_only_once_it_stands_still_and_the_worker_then_rests(monkeypatch):
    captioner = FakeCaptioner()
    show(monkeypatch, captioner, range(30))
    assert set(captioner.asked) == {29}


def test_a_failure_is_spoken_once(monkeypatch):
    captioner = FakeCaptioner(A11ydError("No model."))
    assert show(monkeypatch, captioner, [1] * 60) == ["No model."]
    assert len(captioner.asked) > 1
