"""Which objects there are, and how they are joined."""
