"""The step system, which knows nothing of UML; its interpreter and its reductions."""
