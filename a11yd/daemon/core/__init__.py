"""The daemon's state and all its decisions. Events go in and effects come out. It has no I/O and no clock."""
