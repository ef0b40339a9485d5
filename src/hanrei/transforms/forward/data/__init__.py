"""Attributes, guards, effects and messages."""
