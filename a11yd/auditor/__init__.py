"""Holds what the pixels show against what an app exposes."""
