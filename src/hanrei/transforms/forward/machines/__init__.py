"""The meaning of state machines."""
