"""The EasyOCR process: lines in, their text out."""

import os
from functools import cache
from typing import Any

from ...messages import tr
from ...schema.errors import A11ydError
from ...system import extras
from ...system.worker_process import serve
from ..colours import Grey


@cache
def load(languages: tuple[str, ...], may_download: bool = False) -> Any:
    import easyocr

    try:
        return easyocr.Reader(
            list(dict.fromkeys([*languages, "en"])),
            gpu=False,
            detector=False,
            download_enabled=may_download,
            verbose=may_download,
        )
    except (OSError, ValueError) as error:
        if isinstance(error, FileNotFoundError) and not may_download:
            raise A11ydError(tr("Its model is not fetched. {fix}", fix=extras.remedy("languages"))) from None
        raise A11ydError(tr("EasyOCR cannot load its model: {cause}", cause=error)) from None


def read(languages: tuple[str, ...], lines: list[Grey]) -> list[tuple[str, float]]:
    results = [load(languages).recognize(line) for line in lines]
    return [(str(found[0][1]), float(found[0][2])) if found else ("", 0.0) for found in results]


if __name__ == "__main__":
    os.nice(5)
    serve(read)
