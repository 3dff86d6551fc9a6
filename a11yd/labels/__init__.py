"""The names that users give to items: their file, and how an item is known again."""
