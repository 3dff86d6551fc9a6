"""Finds where widgets, lines of text and ruled boxes are."""
