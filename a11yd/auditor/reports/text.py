"""For a terminal and a screen reader."""

from itertools import groupby

from ...messages import tr, tr_count
from ...system.terminal import printable
from ..catalogue import RULES
from ..results import Finding, Outcome
from ..runner import Report


def totals(report: Report) -> str:
    counts = [
        tr_count("{count} violation", "{count} violations", len(report.violations)),
        tr("{count} to check", count=len(report.incomplete)),
        tr("{count} passed", count=len(report.having(Outcome.PASS))),
        *([tr("{count} in the baseline", count=len(report.silenced))] if report.silenced else []),
        *([tr_count("{count} error", "{count} errors", len(report.errors))] if report.errors else []),
    ]
    return ", ".join(counts) + "."


def sentence(finding: Finding) -> str:
    return f"{finding.target}, {finding.place}. {finding.message}"


def not_run(report: Report) -> list[str]:
    reasons = dict.fromkeys(report.not_run.values())
    rules = ([rule for rule, own in report.not_run.items() if own == reason] for reason in reasons)
    return [f"{', '.join(own)}. {reason}" for own, reason in zip(rules, reasons, strict=True)]


def as_text(report: Report) -> str:
    several = len(report.sources) > 1
    subject = tr_count("{count} screen", "{count} screens", len(report.sources))
    lines = [f"{report.sources[0] if len(report.sources) == 1 else subject}: {totals(report)}"]
    for title, findings in ((tr("Violation"), report.violations), (tr("To check"), report.incomplete)):
        for name, own in groupby(findings, lambda finding: finding.rule):
            rule = RULES[name]
            lines += ["", f"{title}: {name}, {rule.impact}, WCAG {rule.criterion}. {rule.help}"]
            lines += [f"  {f'{finding.source}: ' * several}{sentence(finding)}" for finding in own]
            lines.append("  " + tr("Fix: {fix}", fix=rule.fix))
    lines += ["", *(tr("Not run: {rules}", rules=words) for words in not_run(report))] if report.not_run else []
    return "\n".join(map(printable, lines))
