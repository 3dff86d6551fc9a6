"""Gives a screen reader the apps it cannot read, from their pixels."""
