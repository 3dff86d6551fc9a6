"""Serves our tree on the accessibility bus, and reads other apps' trees."""
