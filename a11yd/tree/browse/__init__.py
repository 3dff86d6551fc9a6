"""Where browse commands lead in a tree."""
