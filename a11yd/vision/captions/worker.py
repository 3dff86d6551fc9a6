"""The caption process: pickled pictures in, the model's words out. It ends when its input does."""

import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from .captioner import HOW_TO_INSTALL

QUESTION = "Write a short alt text for this picture."
OPENING = " The picture shows"  # left to itself, the model begins with padding
MOST_TOKENS = 36


def load(name: str) -> Callable[[Pixels], str]:
    import torch
    from transformers import AutoModelForImageTextToText, AutoProcessor

    source = os.path.expanduser(name)
    # Elsewhere bfloat16 is emulated, and slower.
    dtype = "bfloat16" if torch.cpu.get_capabilities().get("avx512_bf16") else "float32"
    try:
        processor = AutoProcessor.from_pretrained(source, do_image_splitting=False)  # type: ignore[no-untyped-call]
        model = AutoModelForImageTextToText.from_pretrained(source, dtype=dtype, use_safetensors=True)
        request = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": QUESTION}]}]
        prompt = processor.apply_chat_template(request, add_generation_prompt=True) + OPENING
    except Exception as error:
        is_missing = isinstance(error, OSError) and not Path(source).is_dir()
        cause = f"is not fetched. {HOW_TO_INSTALL}" if is_missing else f"cannot be used: {str(error).splitlines()[0]}"
        raise A11ydError(f"Pictures are not described, since the model {name} {cause}") from None

    def write(picture: Pixels) -> str:
        inputs = processor(text=prompt, images=[Image.fromarray(picture)], return_tensors="pt").to(model.dtype)
        tokens = model.generate(**inputs, max_new_tokens=MOST_TOKENS, do_sample=False, eos_token_id=endings)
        return str(processor.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True))

    endings = [processor.tokenizer.convert_tokens_to_ids("."), processor.tokenizer.eos_token_id]
    return write


def main() -> None:
    os.environ |= {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    os.nice(15)  # recognition and speech come first
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    write = None
    while True:
        try:
            picture = pickle.load(sys.stdin.buffer)
            write = write or load(sys.argv[1])
            answers.write(pickle.dumps(write(picture)))
        except EOFError:
            return
        except A11ydError as error:
            answers.write(pickle.dumps(error))
        answers.flush()


if __name__ == "__main__":
    main()
