import pytest

from benchmarks.faults.__main__ import PLANTED
from benchmarks.faults.trial import TOOLKITS, trial


@pytest.mark.parametrize("toolkit", TOOLKITS)
@pytest.mark.parametrize("rules", [PLANTED[:8], PLANTED[8:], []], ids=["first", "second", "none"])
def test_each_planted_fault_is_found_and_nothing_else(toolkit, rules):
    assert trial(toolkit, 3, rules) == (dict.fromkeys(rules, "violations"), [])
