"""Performs the core's effects, and tells it what comes of them."""
