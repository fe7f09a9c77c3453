"""The puzzle itself: immutable values and pure functions, on the standard library alone."""
