"""What watches a design without taking part: sequence diagrams as properties, and observer machines."""
