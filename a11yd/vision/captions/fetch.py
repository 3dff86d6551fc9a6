"""Downloads the caption model."""

import contextlib
import os
from pathlib import Path

from ...messages import tr
from ...schema.errors import A11ydError
from .captioner import require_packages

FILES = ["*.json", "*.txt", "*.jinja", "*.model", "*.safetensors"]


def is_fetched(model: str) -> bool:
    require_packages()
    from huggingface_hub import try_to_load_from_cache

    with contextlib.suppress(ValueError):
        return Path(model).expanduser().is_dir() or isinstance(try_to_load_from_cache(model, "config.json"), str)
    return False


def fetch(model: str) -> str:
    """Shows a progress bar, and goes on where it was stopped. Returns the model's folder."""
    require_packages()
    if Path(model).expanduser().is_dir():
        return model
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import snapshot_download

    try:
        return snapshot_download(model, allow_patterns=FILES)
    except (OSError, ValueError) as error:
        raise A11ydError(
            tr("Cannot fetch {model}: {cause}", model=model, cause=str(error).strip().splitlines()[0])
        ) from None
