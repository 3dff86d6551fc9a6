"""Fills in a template. Every value is escaped, so screen text stays text."""

import base64
import io

from jinja2 import Environment, PackageLoader, StrictUndefined
from PIL import Image

from ..messages import tr
from ..system.terminal import printable


def _text(value: object) -> object:
    return "\n".join(map(printable, value.split("\n"))) if type(value) is str else value


def render(template: str, **values: object) -> str:
    loader = PackageLoader("a11yd.html")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, finalize=_text, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template(template).render(tr=tr, **values)


def data_url(picture: Image.Image) -> str:
    packed = io.BytesIO()
    picture.save(packed, "PNG")
    return "data:image/png;base64," + base64.b64encode(packed.getvalue()).decode()
