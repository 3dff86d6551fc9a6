"""From elements to a tree: controls, their names, and the containers around them."""
