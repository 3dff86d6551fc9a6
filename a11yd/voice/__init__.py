"""Speech for when no screen reader is running."""
