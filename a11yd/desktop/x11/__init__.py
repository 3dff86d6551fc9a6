"""The X11 platform."""
