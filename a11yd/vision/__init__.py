"""Pixels to elements."""
