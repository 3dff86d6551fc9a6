"""The state, and the events and effects around it."""
