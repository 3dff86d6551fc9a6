"""Handles changes of the focused window and of what it shows."""
