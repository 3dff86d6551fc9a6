"""Watching, browsing, announcing and the control interface."""
