"""The caption process: a picture and perhaps a question in, the model's words out."""

import os
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from PIL import Image

from ...messages import tr
from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from ...system import extras
from ...system.worker_process import serve

QUESTION = "Write a short alt text for this picture."
OPENING = " The picture shows"  # left to itself, the model begins with padding
MOST_TOKENS = 36


@lru_cache(1)
def load(name: str) -> Callable[[Pixels, str], str]:
    import torch
    from transformers import AutoModelForImageTextToText, AutoProcessor

    def prompt(question: str) -> str:
        words = re.sub("[<>]", " ", question) or QUESTION  # the model's own markers are in angle brackets
        request = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": words}]}]
        return f"{processor.apply_chat_template(request, add_generation_prompt=True)}{'' if question else OPENING}"

    source = os.path.expanduser(name)
    # Elsewhere bfloat16 is emulated, and slower.
    dtype = "bfloat16" if torch.cpu.get_capabilities().get("avx512_bf16") else "float32"
    try:
        processor = AutoProcessor.from_pretrained(source, do_image_splitting=False)  # type: ignore[no-untyped-call]
        model = AutoModelForImageTextToText.from_pretrained(source, dtype=dtype, use_safetensors=True)
        prompt("")
    except Exception as error:
        if isinstance(error, OSError) and not Path(source).is_dir():
            words = tr(
                "Pictures are not described, since the model {name} is not fetched. {fix}",
                name=name,
                fix=extras.remedy("captions"),
            )
        else:
            cause = str(error).partition("\n")[0]
            words = tr(
                "Pictures are not described, since the model {name} cannot be used: {cause}", name=name, cause=cause
            )
        raise A11ydError(words) from None

    def write(picture: Pixels, question: str) -> str:
        inputs = processor(text=prompt(question), images=[Image.fromarray(picture)], return_tensors="pt")
        inputs = inputs.to(model.dtype)
        tokens = model.generate(**inputs, max_new_tokens=MOST_TOKENS, do_sample=False, eos_token_id=endings)
        return str(processor.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True))

    endings = [processor.tokenizer.convert_tokens_to_ids("."), processor.tokenizer.eos_token_id]
    return write


if __name__ == "__main__":
    os.environ |= {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    os.nice(15)  # recognition and speech come first
    serve(lambda name, picture, question: load(name)(picture, question))
