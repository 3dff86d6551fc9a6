"""Times one caption beside the same model as transformers runs it by default, in float32."""

import time
from collections.abc import Callable
from statistics import median

import click
import numpy as np
from PIL import Image

from a11yd import settings
from a11yd.vision.captions import worker

from .live import PHOTO

STOCK_TOKENS = 30


def _seconds(describe: Callable[[Image.Image], object], pictures: list[Image.Image]) -> float:
    times = []
    for picture in pictures:
        began = time.perf_counter()
        describe(picture)
        times.append(time.perf_counter() - began)
    return median(times)


def measure() -> None:
    from transformers import AutoModelForImageTextToText, AutoProcessor

    name = settings.load().caption_model
    pictures = [Image.open(file).convert("RGB").resize((640, 480)) for file in sorted(PHOTO.parent.glob("*.jpg"))[:3]]
    write = worker.load(name)
    write(np.asarray(pictures[0]), "")  # the first call also warms torch up
    ours = _seconds(lambda picture: write(np.asarray(picture), ""), pictures)
    processor = AutoProcessor.from_pretrained(name, do_image_splitting=False)  # type: ignore[no-untyped-call]
    model = AutoModelForImageTextToText.from_pretrained(name, dtype="float32")
    request = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": worker.QUESTION}]}]
    prompt = processor.apply_chat_template(request, add_generation_prompt=True)

    def stock(picture: Image.Image) -> object:
        return model.generate(
            **processor(text=prompt, images=[picture], return_tensors="pt"), max_new_tokens=STOCK_TOKENS
        )

    theirs = _seconds(stock, pictures)
    click.echo(
        f"\nOne caption takes {ours:.1f} s. With image splitting off and {STOCK_TOKENS} tokens at most, ", nl=False
    )
    click.echo(f"stock transformers takes {theirs:.1f} s, which is {theirs / ours:.2f} times as long.")
