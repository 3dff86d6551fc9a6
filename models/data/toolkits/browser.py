"""What the generators that draw in Chromium share. Labels come from its box model."""

import base64
import io
import random
import shutil
from html import escape
from typing import Any

from PIL import Image
from playwright.sync_api import sync_playwright

from . import web_styles
from .base import LARGEST, Region, Toolkit

ICON_PACKS = ["lucide-static/icons", "bootstrap-icons/icons", "@material-design-icons/svg/filled",
              "@material-design-icons/svg/outlined", "@mdi/svg/svg", "@phosphor-icons/core/assets/light"]  # fmt: skip
REGIONS = """() => [...document.querySelectorAll('[data-role]:not(.inert *)')].map(element => {
    let {left, top, right, bottom} = element.getBoundingClientRect();
    const view = element.closest('.page')?.getBoundingClientRect();
    if (view) [right, bottom] = [Math.min(right, view.right), Math.min(bottom, view.bottom)];
    const states = (element.dataset.states ?? '').split(' ');
    if (element === document.activeElement) states.push('focused');
    const size = parseFloat(getComputedStyle(element).fontSize);
    return [element.dataset.role, [left, top, right - left, bottom - top], states, size];
})"""
SHOW = """async ([html, style]) => {
    document.body.className = '';
    document.body.innerHTML = `<div id=screen style="${style}">${html}</div>`;
    await Promise.all([...document.images].map(image => image.decode()));
    document.querySelector('[autofocus]')?.focus({preventScroll: true});
    const {width, height} = document.getElementById('screen').getBoundingClientRect();
    return [width, height];
}"""


def tag(name: str, inside: str = "", role: str = "", states: Any = (), **attributes: Any) -> str:
    if role:
        attributes |= {"data-role": role, "data-states": " ".join(sorted(set(states) - {"focused"}))}
    written = " ".join(f'{key.rstrip("_")}="{escape(str(value))}"' for key, value in attributes.items() if value)
    return f"<{name} {written}>{inside}</{name}>"


class BrowserToolkit(Toolkit):
    """Has the browser and its page."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        arguments = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        browser = sync_playwright().start().chromium.launch(executable_path=shutil.which("chromium"), args=arguments)
        self.page = browser.new_page(viewport={"width": LARGEST[0], "height": LARGEST[1]}, offline=True)
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.packs = [sorted((web_styles.PACKAGES / pack).glob("*.svg")) for pack in rng.sample(ICON_PACKS, 2)]
        self.icons = self.packs[0]

    def display(self, html: str, variables: dict[str, Any]) -> None:
        style = ";".join(f"--{name}: {value}" for name, value in variables.items())
        width, height = self.page.evaluate(SHOW, [html, style])
        self.size = min(int(width), LARGEST[0]), min(int(height), LARGEST[1])
        self.notes.append(lambda: [Region(*region) for region in self.page.evaluate(REGIONS)])

    def grab(self) -> Image.Image:
        reply = self.devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return Image.open(io.BytesIO(base64.b64decode(reply["data"]))).crop((0, 0, *self.size)).convert("RGB")

    def strike(self) -> None:
        self.page.evaluate("document.body.className = 'struck'")

    def close(self) -> None:
        self.page.evaluate("document.body.innerHTML = ''")

    def svg(self, wanted: Any = True) -> str:
        source = self.rng.choice(self.icons).read_text()
        return source[source.index("<svg") :].strip().replace("\n", "") if wanted else ""
