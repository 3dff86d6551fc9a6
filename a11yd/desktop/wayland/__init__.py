"""Wayland. X windows go to the X11 code, and native ones to what the compositor offers."""
