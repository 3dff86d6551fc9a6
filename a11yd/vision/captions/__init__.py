"""Guesses what pictures show, with a vision-language model in a process of its own."""
