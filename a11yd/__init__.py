"""Gives a screen reader the Linux apps it cannot read, from their pixels. docs/api.md tells of these names."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import A11ydError, App, Node, Report, audit, find, launch, scan, window

__all__ = ["A11ydError", "App", "Node", "Report", "audit", "find", "launch", "scan", "window"]


def __getattr__(name: str) -> object:
    """On first use, so that the command line starts without the models' libraries."""
    if name not in __all__:
        raise AttributeError(f"module 'a11yd' has no attribute {name!r}")
    from . import api

    return getattr(api, name)
