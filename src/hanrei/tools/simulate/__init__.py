"""Stepping through a design by hand, and replaying saved runs."""
