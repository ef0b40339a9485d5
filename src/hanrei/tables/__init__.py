"""A run as steps by variables, and a formula's values along it. Nothing here knows of UML or of a checker."""
