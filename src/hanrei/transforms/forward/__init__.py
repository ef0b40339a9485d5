"""From a design to a step system."""
