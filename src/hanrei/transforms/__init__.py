"""The passes from a design to a step system, and from a trace back to the design."""
