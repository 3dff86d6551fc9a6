"""Keeps the GNU C library from holding on to what a large scan has freed. With another library this does nothing."""

import ctypes

M_ARENA_MAX = -8  # from malloc.h

_library = ctypes.CDLL(None)


def use_one_heap() -> None:
    """The heaps of other threads cannot be trimmed at their ends."""
    if hasattr(_library, "mallopt"):
        _library.mallopt(M_ARENA_MAX, 1)


def give_back() -> None:
    if hasattr(_library, "malloc_trim"):
        _library.malloc_trim(0)
