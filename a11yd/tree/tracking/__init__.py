"""Compares two trees of one window: node ids, the focus, the caret and new text."""
