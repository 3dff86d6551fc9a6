"""One audit of one window with planted faults, through the command."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from a11yd.schema.geometry import Box

TOOLKITS = {"gtk": "/usr/bin/python3", "qt": sys.executable}


def command(toolkit: str, answers: Path, seed: int, rules: Sequence[str]) -> list[str]:
    module = f"{__package__}.{toolkit}"
    return [
        "env",
        f"PYTHONPATH={Path(__file__).parents[2]}",
        TOOLKITS[toolkit],
        "-m",
        module,
        str(answers),
        str(seed),
        *rules,
    ]


def trial(toolkit: str, seed: int, rules: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """What came of each fault, and the violations that lie elsewhere."""
    with tempfile.TemporaryDirectory() as home:
        answers = Path(home) / "answers.json"
        audit = [sys.executable, "-m", "a11yd", "audit", "--tab-walk", "--format", "json", "--"]
        environment = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8"}
        done = subprocess.run(
            [*audit, *command(toolkit, answers, seed, rules)], env=environment, capture_output=True, text=True
        )
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stderr)
        report, planted = json.loads(done.stdout), {rule: Box(*box) for rule, box in json.loads(answers.read_text())}
    outcomes = dict.fromkeys(planted, "missed")
    for outcome in ("incomplete", "violations"):
        for rule in (rule for rule in report[outcome] if rule["id"] in planted):
            if any(Box(*node["box"]).touches(planted[rule["id"]]) for node in rule["nodes"]):
                outcomes[rule["id"]] = outcome
    violations = [(rule["id"], node) for rule in report["violations"] for node in rule["nodes"]]
    others = [(rule, node) for rule, node in violations if not any(map(Box(*node["box"]).touches, planted.values()))]
    return outcomes, [f"{rule} {node['target'][0]}: {node['failureSummary']}" for rule, node in others]
