"""What objects hold: attributes, queues and pending change events."""
