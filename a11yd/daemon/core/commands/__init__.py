"""Performs the user's commands."""
