"""Real Chromium, with axe-core."""

import contextlib
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

MODULES = Path(__file__).with_name("node_modules")


@contextlib.contextmanager
def opened(file):
    """With the page's own policy off, so that any script that got in would run."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(bypass_csp=True, offline=True).new_page()
        page.goto(file.as_uri())
        yield page
        browser.close()


def axe_violations(page):
    page.add_script_tag(path=MODULES / "axe-core/axe.min.js")
    results = page.evaluate("axe.run()")
    assert results["passes"]
    return [(rule["id"], rule["nodes"][0]["html"][:200]) for rule in results["violations"]]


def accessible_nodes(page):
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    return [(node["role"]["value"], node["name"]["value"].strip()) for node in nodes if not node["ignored"]]
