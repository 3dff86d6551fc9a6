"""A private virtual desktop with real Orca on it, for `a11yd demo` and for the tests."""
