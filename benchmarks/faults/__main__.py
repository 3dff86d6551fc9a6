"""Audits GTK and Qt windows with planted faults, and counts those found: `python -m benchmarks.faults`."""

import random
from collections import Counter

import click

from a11yd.auditor.catalogue import RULES

from .trial import TOOLKITS, trial

PLANTED = [rule for rule in RULES if rule != "no-tree"]


@click.command()
@click.option("--first", default=100, show_default=True, help="The first seed.")
@click.option("--seeds", default=6, show_default=True, help="Each plants every fault once in each toolkit.")
def main(first: int, seeds: int) -> None:
    tally, false_alarms = Counter[tuple[str, str]](), 0
    for seed in range(first, first + seeds):
        rules = random.Random(seed).sample(PLANTED, len(PLANTED))
        for toolkit in TOOLKITS:
            for some in (rules[:7], rules[7:]):
                outcomes, others = trial(toolkit, seed, some)
                tally.update(outcomes.items())
                false_alarms += len(others)
                misses = [f"{rule} is {outcome}" for rule, outcome in outcomes.items() if outcome != "violations"]
                click.echo(f"{toolkit} {seed}: {'; '.join(misses + others) or 'all found'}", err=True)
    click.echo("| Rule | Violation | To check | Missed |\n|---|---|---|---|")
    for rule in PLANTED:
        click.echo(
            f"| {rule} | {' | '.join(str(tally[rule, own]) for own in ('violations', 'incomplete', 'missed'))} |"
        )
    found = sum(tally[rule, "violations"] for rule in PLANTED)
    click.echo(
        f"\n{found} of {tally.total()} are violations. There are {false_alarms} violations outside the planted rows."
    )


if __name__ == "__main__":
    main()
