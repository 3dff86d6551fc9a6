"""Runs the rules on screens, and gathers what they find."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..messages import tr
from ..schema.elements import is_blank
from ..schema.errors import A11ydError
from .catalogue import IMPACTS, RULES, Needs
from .results import Finding, Outcome, Result, findings_of
from .rules import agreement, contrast, exposure, structure, targets
from .screen import Screen

CHECKS = {
    Needs.PIXELS: (contrast.low_contrast, targets.small_target),
    Needs.WINDOW: (exposure.no_tree,),
    Needs.TREE: (exposure.unexposed, agreement.missing_name, agreement.mismatches, agreement.not_focusable,
                 structure.ungrouped, structure.reading_order),
}  # fmt: skip


@dataclass
class Report:
    """All that one audit has found."""

    findings: dict[str, Finding] = field(default_factory=dict)  # by fingerprint
    not_run: dict[str, str] = field(default_factory=dict)  # rules that some screen did not get, and why
    errors: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    screens: list[tuple[Screen, list[Finding]]] = field(default_factory=list)  # with the faults first found on each
    known: frozenset[str] = frozenset()  # the baseline's fingerprints
    keeps_screens: bool = True

    @property
    def violations(self) -> list[Finding]:
        return self.having(Outcome.VIOLATION)

    @property
    def incomplete(self) -> list[Finding]:
        return self.having(Outcome.INCOMPLETE)

    @property
    def silenced(self) -> list[Finding]:
        return [finding for finding in self.findings.values() if finding.fingerprint in self.known]

    def having(self, outcome: Outcome) -> list[Finding]:
        """The gravest first."""
        own = [one for one in self.findings.values() if one.outcome == outcome and one.fingerprint not in self.known]
        return sorted(own, key=lambda one: (-IMPACTS.index(one.impact), list(RULES).index(one.rule)))

    def exit_code(self, fail_on: str = IMPACTS[0]) -> int:
        if self.errors or not self.sources:
            return 2
        return int(any(IMPACTS.index(finding.impact) >= IMPACTS.index(fail_on) for finding in self.violations))

    def judge(self, screen: Screen, tab_walk: Iterable[Result] | None = None) -> None:
        if is_blank(screen.pixels):
            raise A11ydError(tr("{source} is blank.", source=screen.source))
        if not screen.stops and not screen.controls:
            raise A11ydError(tr("No text or controls were recognised in {source}.", source=screen.source))
        lacking = _lacking(screen, tab_walk is not None)
        self.not_run |= {name: lacking[rule.needs] for name, rule in RULES.items() if rule.needs in lacking}
        results = [
            result
            for needs, checks in CHECKS.items()
            if needs not in lacking
            for check in checks
            for result in check(screen)
        ]
        fresh = []
        for finding in findings_of([*results, *(tab_walk or ())], screen):
            earlier = self.findings.get(finding.fingerprint)
            if earlier is None or (earlier.outcome, finding.outcome) == (Outcome.INCOMPLETE, Outcome.VIOLATION):
                self.findings[finding.fingerprint] = finding
                fresh += [finding] * (finding.outcome != Outcome.PASS and finding.fingerprint not in self.known)
        is_new_source = screen.source not in self.sources
        self.sources += [screen.source] * is_new_source
        if self.keeps_screens and (fresh or is_new_source):
            self.screens.append((screen, fresh))


def _lacking(screen: Screen, has_walked: bool) -> dict[Needs, str]:
    if not screen.is_window:
        return dict.fromkeys((Needs.WINDOW, Needs.TREE, Needs.TAB_WALK), tr("A screenshot has no tree."))
    if screen.exposed is None:
        return dict.fromkeys((Needs.TREE, Needs.TAB_WALK), tr("The window has no tree."))
    return {} if has_walked else {Needs.TAB_WALK: tr("The Tab walk was not run.")}
