"""Trees and their changes in words."""
