"""Forward 1: from a design in a domain's notation to generic UML."""
