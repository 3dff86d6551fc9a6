"""Files and helper processes."""
