"""Handles keys."""
