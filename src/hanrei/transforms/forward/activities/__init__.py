"""The meaning of activities."""
