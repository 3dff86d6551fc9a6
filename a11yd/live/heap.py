"""Keeps the GNU C library from holding on to what a large scan has freed. With another library this does nothing."""

import ctypes

M_ARENA_MAX = -8  # from malloc.h


def use_one_heap() -> None:
    """The heaps of other threads cannot be trimmed at their ends."""
    getattr(ctypes.CDLL(None), "mallopt", max)(M_ARENA_MAX, 1)


def give_back() -> None:
    getattr(ctypes.CDLL(None), "malloc_trim", int)(0)
