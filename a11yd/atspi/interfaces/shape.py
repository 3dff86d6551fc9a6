"""The shape of an interface. Each function gets the published object first."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Interface:
    """Its methods and properties, each with its signature."""

    methods: dict[str, tuple[str, str, Callable[..., Any]]]  # signature in, signature out, function
    properties: dict[str, tuple[str, Callable[..., Any]]]
    setters: dict[str, Callable[..., Any]] = field(default_factory=dict)


def refused(*_: Any) -> bool:
    """For what cannot be done to an app from its pixels."""
    return False
