"""State machines that watch the events and states of a design."""
