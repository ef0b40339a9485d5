"""Recognises the runs that a sequence diagram draws. docs/scenarios.md defines a match."""
