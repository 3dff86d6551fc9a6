"""Frozen data that the other packages exchange. No I/O."""
