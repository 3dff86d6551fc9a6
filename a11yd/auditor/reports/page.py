"""One HTML file, with each screen's faults numbered on its picture."""

from PIL import Image, ImageDraw

from ...html.rendering import data_url, render
from ..catalogue import RULES
from ..results import Finding, Outcome
from ..runner import Report
from ..screen import Screen
from .text import not_run, totals


def as_html(report: Report) -> str:
    screens = []
    for screen, fresh in report.screens:
        # A finding that became sure on a later screen is shown there.
        own = [finding for finding in fresh if report.findings[finding.fingerprint] is finding]
        own.sort(key=lambda finding: (finding.outcome != Outcome.VIOLATION, list(RULES).index(finding.rule)))
        screens.append({"source": screen.source, "picture": data_url(_annotated(screen, own)), "findings": own})
    passed = sorted({finding.rule for finding in report.having(Outcome.PASS)})
    return render(
        "report.html",
        screens=screens,
        rules=RULES,
        totals=totals(report),
        errors=report.errors,
        not_run=not_run(report),
        passed=passed,
    )


def _annotated(screen: Screen, findings: list[Finding]) -> Image.Image:
    picture = Image.fromarray(screen.pixels)
    canvas, tags = ImageDraw.Draw(picture), dict[tuple[int, int], list[str]]()
    boxes = [finding.box.moved(-screen.box.x, -screen.box.y) for finding in findings]
    for finding, box in reversed(list(zip(findings, boxes, strict=True))):
        colour = "#c00000" if finding.outcome == Outcome.VIOLATION else "#0050c0"
        canvas.rectangle((box.x, box.y, box.right, box.bottom), outline=colour, width=2)
    for number, box in enumerate(boxes, 1):
        tags.setdefault((max(0, box.x) + 2, max(0, box.y - 10)), []).append(str(number))
    for corner, numbers in tags.items():
        left, top, right, bottom = canvas.textbbox(corner, ", ".join(numbers), font_size=12)
        canvas.rectangle((left - 2, top - 2, right + 1, bottom + 1), fill="black")
        canvas.text(corner, ", ".join(numbers), fill="white", font_size=12)
    return picture
