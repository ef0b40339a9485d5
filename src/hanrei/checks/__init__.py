"""What is checked. Each check makes queries for the engine, and words their outcomes as a result."""
