"""Downloads the caption model. Nothing else in a11yd uses the network."""

import os
from pathlib import Path

from ...schema.errors import A11ydError
from .captioner import require_packages

FILES = ["*.json", "*.txt", "*.jinja", "*.model", "*.safetensors"]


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
        raise A11ydError(f"Cannot fetch {model}: {str(error).strip().splitlines()[0]}") from None
