"""Follows one surface from capture to capture: its caret, its highlight and what moves by itself."""
