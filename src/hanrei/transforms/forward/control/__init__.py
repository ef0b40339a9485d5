"""Programs with choices, calls and suspension, and their cutting into steps."""
