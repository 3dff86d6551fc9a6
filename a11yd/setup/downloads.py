"""The models that `a11yd fetch` downloads. No other command uses the network."""

from collections.abc import Iterator

from .. import settings
from ..messages import tr
from ..settings import Settings
from ..system import extras
from ..vision.captions import fetch as captions
from ..vision.text import easyocr_worker


def fetch(extra: str | None) -> Iterator[str]:
    """For one extra, or for all. Yields what it has done."""
    own = settings.load()
    if extra in (None, "languages"):
        yield from _languages(own)
    if extra == "languages" and not own.all_languages:
        yield tr("No language is chosen. Set one in the settings, and run this again.")
    # Someone who has only EasyOCR has chosen to do without captions.
    if extra == "captions" or (not extra and (extras.is_installed("captions") or not extras.is_installed("languages"))):
        yield _captions(own)


def _languages(own: Settings) -> Iterator[str]:
    for language in own.all_languages:
        if extras.is_installed("languages"):
            easyocr_worker.load((language,), may_download=True)
            yield tr("The model for {language} is fetched.", language=language)
        else:
            yield tr("Reading {language} needs EasyOCR. {fix}", language=language, fix=extras.remedy("languages"))


def _captions(own: Settings) -> str:
    if not own.caption_model:
        return tr("Captions are turned off in the settings.")
    return tr("The caption model is in {folder}.", folder=captions.fetch(own.caption_model))
