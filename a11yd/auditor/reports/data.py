"""JSON in axe-core's shape, and SARIF 2.1.0."""

import json
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..catalogue import RULES
from ..results import Finding, Outcome
from ..runner import Report
from .text import sentence

LEVELS = {"critical": "error", "serious": "error", "moderate": "warning", "minor": "note"}


def as_json(report: Report) -> str:
    def node(finding: Finding) -> dict[str, Any]:
        own = {"target": [finding.target], "source": finding.source, "box": finding.box}
        if finding.outcome == Outcome.PASS:
            return own | {"impact": None}
        fault = {"impact": finding.impact, "place": finding.place, "failureSummary": finding.message}
        return own | fault | {"suggestedName": finding.suggested_name or None, "fingerprint": finding.fingerprint}

    def rule(name: str, nodes: list[dict[str, Any]]) -> dict[str, Any]:
        own = RULES[name]
        facts = {"tags": own.tags, "description": own.help, "help": own.fix, "helpUrl": own.url}
        return {"id": name, "impact": nodes[0]["impact"] if nodes else None, **facts, "nodes": nodes}

    by_rule = {outcome: groupby(report.having(outcome), lambda finding: finding.rule) for outcome in Outcome}
    met = {finding.rule for finding in report.findings.values()} | report.not_run.keys()
    return json.dumps({
        "testEngine": {"name": "a11yd", "version": version("a11yd")},
        "sources": report.sources,
        **{outcome.value: [rule(name, list(map(node, own))) for name, own in by_rule[outcome]] for outcome in Outcome},
        "inapplicable": [rule(name, []) for name in RULES if name not in met and report.sources],
        "notRun": [{"id": name, "reason": reason} for name, reason in report.not_run.items()],
        "baselined": len(report.silenced),
        "errors": report.errors,
    })  # fmt: skip


def as_sarif(report: Report) -> str:
    def result(finding: Finding) -> dict[str, Any]:
        is_sure, box = finding.outcome == Outcome.VIOLATION, finding.box
        source = Path(finding.source)
        uri = source.as_uri() if source.is_absolute() else quote(finding.source.encode(errors="replace")) or "window"
        return {
            "ruleId": finding.rule,
            "ruleIndex": list(RULES).index(finding.rule),
            "kind": "fail" if is_sure else "review",
            "level": LEVELS[finding.impact] if is_sure else "none",
            "message": {"text": _literal(sentence(finding))},
            "locations": [{
                "physicalLocation": {"artifactLocation": {"uri": uri}},
                "logicalLocations": [{"name": finding.target, "kind": "element"}],
            }],
            "partialFingerprints": {"a11ydFinding/v1": finding.fingerprint},
            "suppressions": [{"kind": "external"}] * (finding.fingerprint in report.known),
            "properties": {"box": box, "impact": finding.impact},
        }  # fmt: skip

    rules = [
        {"id": name, "shortDescription": {"text": rule.help}, "help": {"text": rule.fix}, "helpUri": rule.url,
         "defaultConfiguration": {"level": LEVELS[rule.impact]}, "properties": {"tags": rule.tags}}
        for name, rule in RULES.items()
    ]  # fmt: skip
    notes = [{"level": "error", "message": {"text": _literal(error)}} for error in report.errors]
    notes += [
        {"level": "note", "message": {"text": why}, "associatedRule": {"id": rule}}
        for rule, why in report.not_run.items()
    ]
    run = {
        "tool": {"driver": {"name": "a11yd", "version": version("a11yd"), "rules": rules}},
        "invocations": [{"executionSuccessful": report.exit_code() != 2, "toolExecutionNotifications": notes}],
        "results": list(map(result, [*report.violations, *report.incomplete, *report.silenced])),
    }
    return json.dumps({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _literal(text: str) -> str:
    """In a message, square brackets would make a link, and braces a placeholder."""
    return text.translate({ord(sign): "\\" + sign for sign in "\\[]"} | {ord(sign): 2 * sign for sign in "{}"})
