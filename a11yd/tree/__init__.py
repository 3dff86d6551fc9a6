"""Elements to a tree. No I/O."""
