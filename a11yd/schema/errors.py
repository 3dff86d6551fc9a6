class A11ydError(Exception):
    """A failure whose message is one line for the user, naming the cause."""
