"""Between AT-SPI's numbers and the names of its roles and states."""

from collections.abc import Iterable, Sequence

from ..schema.atspi_names import AtspiRole, AtspiState

ROLES, STATES = list(AtspiRole), list(AtspiState)


def role_name(number: int) -> AtspiRole:
    return ROLES[number] if number < len(ROLES) else AtspiRole.EXTENDED


def state_names(words: Sequence[int]) -> frozenset[AtspiState]:
    bits = sum(word << 32 * index for index, word in enumerate(words))
    return frozenset(state for bit, state in enumerate(STATES) if bits >> bit & 1)


def state_words(states: Iterable[AtspiState]) -> list[int]:
    """Two numbers of 32 bits, the low one first."""
    bits = sum(1 << STATES.index(state) for state in states)
    return [bits & 0xFFFFFFFF, bits >> 32]
