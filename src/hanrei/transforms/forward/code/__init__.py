"""The meaning of guards and effects: expressions, assignments, sends and calls."""
