"""`a11yd fetch`. Nothing else in a11yd uses the network."""

from collections.abc import Iterator
from importlib.util import find_spec

from .. import settings
from ..messages import tr
from ..vision import easy_worker
from ..vision.captions import fetch as captions


def fetch() -> Iterator[str]:
    own, has_easyocr = settings.load(), find_spec("easyocr") is not None
    for language in own.all_languages:
        if has_easyocr:
            easy_worker.load((language,), may_download=True)
            yield tr("The model for {language} is fetched.", language=language)
        else:
            yield tr("To read {language}, run make languages.", language=language)
    if not own.caption_model:
        yield tr("Captions are turned off in the settings.")
    elif find_spec("transformers") or not has_easyocr:
        yield tr("The caption model is in {folder}.", folder=captions.fetch(own.caption_model))
