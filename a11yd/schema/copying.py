"""`dataclasses.replace` for plain frozen data, at a tenth of its cost. One tree takes thousands of copies."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        copy = object.__new__(type(original))
        vars(copy).update(vars(original), **changes)
        return copy
