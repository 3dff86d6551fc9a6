"""The rules. Each judges one screen, and yields a result for everything that it looked at."""
