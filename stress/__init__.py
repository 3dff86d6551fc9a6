"""Slow checks that CI does not run. `make stress` runs them all."""
