"""Setting a11yd up on a desktop, and checking that it can work there."""
